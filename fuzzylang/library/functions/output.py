"""Built-ins that print values, or make text of them."""

import re
from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from fuzzylang.display.literals import joined, plain
from fuzzylang.display.numbers import MOST_DIGITS
from fuzzylang.display.outputs import Picture, Printed
from fuzzylang.errors import Error
from fuzzylang.library.builtin import builtin
from fuzzylang.runtime.host import Caller
from fuzzylang.values import lists
from fuzzylang.values.arrays import Objects
from fuzzylang.values.bounds import Bounds
from fuzzylang.values.kinds import Value

Centimetres: TypeAlias = Annotated[float, Bounds(at_least=4, at_most=50)]


@builtin("output", example='print("total:", [1, 2] + [3, 4])')
def print_(caller: Caller, *values: Value) -> None:
    """Show the values on one line, with spaces between them."""
    caller.host.emit(Printed(values))


@builtin("output", example='text("run-", 3, ".csv")')
def text(caller: Caller, *values: Value) -> str:
    """The values as one text, with nothing between them.

    Numbers have the digits that printing shows, and a list is written whole.
    """
    return joined(plain(value, caller.host.digits, whole=True) for value in values)


@builtin("output", example="digits(3)\npi")
def digits(caller: Caller, n: Annotated[int, Bounds(at_least=1, at_most=MOST_DIGITS)]) -> None:
    """Show n significant digits from here on. Values keep their full precision."""
    caller.host.digits = n


@builtin("output", example="print(latex(table(x = {1, 2}, y = {[1, 2], [3, 5]})))")
def latex(caller: Caller, value: Value) -> str:
    """LaTeX for a value: booktabs tables for a table, record, model or forecast, and else a formula."""
    from fuzzylang.display import latex

    return latex.latex(value, caller.host.digits)


@builtin(
    "output", example='plot(tri(1, 2, 4), ifn(5; 1; 2), "output/curves.png", labels = {"cost", "price"})'
)
def plot(
    caller: Caller,
    *values: Value,
    path: str | None = None,
    title: str | None = None,
    xlabel: str | None = None,
    ylabel: str | None = None,
    labels: Objects | str | None = None,
    legend: Objects | str | None = None,
    show: Literal["history", "lines"] | None = None,
    groups: lists.List | str | float | None = None,
    width: Centimetres | None = None,
    height: Centimetres | None = None,
) -> None:
    """Draw fuzzy numbers and IFNs, models, forecasts, or lists against the first list.

    Text after the values is the `path` of a PNG, SVG or PDF file. Without one, the picture shows in a
    window, a notebook or the `--report` page. `labels` name the curves, models, forecasts or lists after
    the first. `show = "history"` draws a model's annealing curve, and `show = "lines"` joins the points
    of lists. `groups` picks groups of a forecast. `width` and `height` are in centimetres.
    `legend` replaces all the entries of the legend, in order.
    """
    from fuzzylang.display.plots import figure
    from fuzzylang.display.plots.chart import Chart
    from fuzzylang.display.plots.choice import panels_of
    from fuzzylang.files.atomic import replacing

    if path is None and values and isinstance(values[-1], str):
        path, values = values[-1], values[:-1]
    target = None if path is None else caller.resolve(path)
    if target and target.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise Error(f"`plot` cannot write `{path}`", "end the name of the file with .png, .svg or .pdf")
    names = caller.argument_texts or [f"value {place + 1}" for place in range(len(values))]
    panels = panels_of(
        list(zip(_captions(names[: len(values)]), values, strict=True)),
        None if labels is None else _texts(labels),
        show,
        None if groups is None else lists.as_list(groups),
    )
    chart = Chart([panel.with_labels(xlabel, ylabel) for panel in panels], title or "", width, height)
    chart = chart if legend is None else chart.with_legend(_texts(legend))
    figure.check(chart)
    if target:
        content = figure.image(chart, target.suffix.lower()[1:], dots_per_inch=300)
        with replacing(target) as temporary:
            temporary.write_bytes(content)
    caller.host.emit(Picture(chart, target))


def _texts(given: Objects | str) -> list[str]:
    return [text or "" for text in lists.elements(lists.as_list(given))]


def _captions(arguments: Sequence[str]) -> list[str]:
    """The arguments as written, but a column by its name alone unless another has that name."""
    written = [" ".join(argument.split()) for argument in arguments]
    column = r'\w+\.`([^`]+)`|\w+\["([^"]+)"\]|`([^`]+)`|[^\W\d]\w*\.(\w+)'
    names = [re.sub(f"^(?:{column})$", r"\1\2\3\4", text) for text in written]
    return [name if names.count(name) == 1 else text for name, text in zip(names, written, strict=True)]
