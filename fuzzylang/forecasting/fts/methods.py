"""The `fts` method as users name it, with its options."""

from typing import Annotated

from fuzzylang.errors import Error
from fuzzylang.forecasting.fts.model import MOST_INTERVALS, FuzzyTimeSeries, Partition
from fuzzylang.forecasting.fts.rules import Relation
from fuzzylang.forecasting.method import GREATEST, Method
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.uncertain.interval import Interval

USUAL_INTERVALS = 7


def fts(
    *,
    k: Annotated[int, Bounds(at_least=1, at_most=100)] = 2,
    relation: Relation = "lee",
    partition: Partition = "uniform",
    intervals: Annotated[int, Bounds(at_least=1, at_most=MOST_INTERVALS)] = USUAL_INTERVALS,
    length: Annotated[float, Bounds(above=0, at_most=GREATEST)] | None = None,
    universe: Interval | None = None,
    difference: bool = True,
    order: Annotated[int, Bounds(at_least=1, at_most=100)] = 1,
) -> Method:
    """Generalised fuzzy time series: rules from each value's `k` best fuzzy sets to the next value's set.

    `partition` cuts the `universe` (by default the range of the data) into `intervals` parts, or into
    parts of a given `length`; a list gives the edges themselves. `relation` weighs the rules, whose
    left sides are the last `order` sets. With `difference`, all of this acts on the changes of the series.
    """
    if universe is not None and universe.dimensions:
        raise Error(
            "`universe` must be one interval, not a list", "`hull(x)` is the interval that holds a list"
        )
    ends = None if universe is None else (float(universe.lo), float(universe.hi))
    if length is not None and not (isinstance(partition, str) and partition == "uniform"):
        raise Error('`length` goes only with `partition = "uniform"`', "leave out one of the two")
    if length is not None and intervals != USUAL_INTERVALS:
        raise Error("`length` and `intervals` both set the number of intervals", "leave out one of the two")
    if not isinstance(partition, str):
        if len(partition) < 2 or not (partition[1:] >= partition[:-1]).all():
            raise Error(
                "a `partition` that is a list needs two or more edges, in rising order and none missing",
                "write the ends of the intervals, as in `partition = {0, 10, 25, 50}`",
            )
        if ends not in (None, (partition[0], partition[-1])):
            raise Error("the edges of `partition` already fix the universe", "leave out `universe`")
        ends = float(partition[0]), float(partition[-1])
    if ends is not None and max(map(abs, ends)) > GREATEST:
        raise Error(f"the universe of `fts` must lie within ±{GREATEST:g}", "give the series in larger units")
    return FuzzyTimeSeries(k, relation, partition, intervals, length, ends, difference, order)
