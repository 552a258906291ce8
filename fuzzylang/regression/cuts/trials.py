"""A curve's fitted values at many trial coefficients."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from fuzzylang.control import blocks, checkpoint, collecting_warnings, excusing
from fuzzylang.errors import Error
from fuzzylang.regression.columns import centers, support
from fuzzylang.regression.problem import Curve
from fuzzylang.regression.scaling import column_scales
from fuzzylang.values import lists
from fuzzylang.values.arrays import Floats
from fuzzylang.values.kinds import Value
from fuzzylang.values.lists import List
from fuzzylang.values.table import Table

Reader: TypeAlias = Callable[[List], Floats]  # from n values to a k × n array
Builder: TypeAlias = Callable[[Floats], Sequence[List]]  # from points, one to a row, to each coefficient

BLOCK = 4096  # rows times points in one evaluation, so that their cuts stay in the processor's cache


def crisp(points: Floats) -> Sequence[List]:
    return list(np.ascontiguousarray(points.T))


def fitted_values(curve: Curve, coefficients: Sequence[Value]) -> List:
    """The expression in the curve's rows, as the language itself computes it."""
    others = np.ones(len(curve.inputs), dtype=bool)
    others[curve.rows] = False
    with excusing(others):
        return lists.take(curve.evaluate(curve.inputs, coefficients), curve.rows)


class Trials:
    """Evaluates many points as one long list if the expression works `by_row`, and else one by one."""

    def __init__(self, curve: Curve, by_row: bool) -> None:
        self.curve = curve
        self.by_row = by_row
        # Residuals are divided by this, so that no tolerance depends on the data's units.
        self.scale = float(column_scales(np.concatenate(support(curve.response))))

    def sample(self, count: int) -> "Trials":
        """The same on `count` rows at most."""
        curve = self.curve
        if len(curve.rows) <= count:
            return self
        chosen = np.sort(np.random.default_rng(0).choice(len(curve.rows), count, replace=False))
        return Trials(curve.take(chosen), self.by_row)

    def blocks(self, points: Floats, build: Builder, read: Reader) -> Iterator[tuple[slice, Floats]]:
        """Runs of rows, each with an array by point, reading and row. It is NaN outside the domain."""
        curve = self.curve
        if not self.by_row:
            yield slice(None), self._one_by_one(points, build, read)
            return
        size = max(BLOCK // len(points), 1)
        for run in blocks(len(curve.rows), size):
            rows = curve.rows[run]
            inputs = curve.inputs.take(np.tile(rows, len(points)))
            readings = self._attempt(inputs, np.repeat(points, len(rows), axis=0), build, read)
            if readings is None:
                yield run, self._one_by_one(points, build, read)[..., run]
            else:
                yield run, readings.reshape(len(readings), len(points), -1).swapaxes(0, 1)

    def crisp_values(self, points: Floats, read: Callable[[List], Floats] = centers) -> Floats:
        """One number for each crisp point and row."""
        blocks = self.blocks(points, crisp, lambda values: read(values)[None])
        return np.concatenate([block[:, 0] for _, block in blocks], axis=1)

    def _one_by_one(self, points: Floats, build: Builder, read: Reader) -> Floats:
        def singles(point: Floats) -> list[Value]:
            return [lists.element(coefficient, 0) for coefficient in build(point[None])]

        rejected = read(np.full(len(self.curve.rows), np.nan))
        readings = (self._attempt(self.curve.inputs, point, singles, read) for point in points)
        return np.stack([rejected if each is None else each[:, self.curve.rows] for each in readings])

    def _attempt(
        self, inputs: Table, points: Floats, build: Callable[[Floats], Sequence[Value]], read: Reader
    ) -> Floats | None:
        checkpoint()
        try:
            with excusing(True), collecting_warnings():
                return read(self.curve.evaluate(inputs, build(points)))
        except Error:
            return None


def works_by_row(curve: Curve, point: Floats) -> bool:
    """Whether, near this crisp point, no row depends on another and coefficients may be lists."""
    generator = np.random.default_rng(0)
    points = np.stack([point, point * generator.uniform(0.9, 1, len(point)) + (point == 0)])
    rows = generator.choice(curve.rows, min(len(curve.rows), 50) + 1)
    try:
        with excusing(True), collecting_warnings():
            inputs = curve.inputs.take(np.tile(rows, 2))
            together = curve.evaluate(inputs, crisp(np.repeat(points, len(rows), axis=0)))
            apart = [lists.take(curve.evaluate(curve.inputs, each.tolist()), rows) for each in points]
    except Error:
        return False
    ends = np.array(support(together)), np.array(support(lists.concatenate(apart)))
    return bool(np.allclose(*ends, rtol=1e-12, atol=0, equal_nan=True))
