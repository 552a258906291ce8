"""What `print` and `plot` emit. A bare expression emits its value itself."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from fuzzylang.display.plots.chart import Chart


class Printed(NamedTuple):
    values: tuple[Any, ...]


class Picture(NamedTuple):
    """A plot, which is drawn only on request. `path` is None if it was not saved."""

    chart: "Chart"
    path: Path | None = None

    def png(self) -> bytes:
        from fuzzylang.display.plots.figure import image

        return image(self.chart, "png", dots_per_inch=200)

    def show(self) -> None:
        """Open a window, and wait until it is closed."""
        from fuzzylang.display.plots.figure import show

        show(self.chart)
