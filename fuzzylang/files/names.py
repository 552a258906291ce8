"""The names of a table's columns."""

import re

from fuzzylang.errors import Error
from fuzzylang.files.marks import is_marked, tidy
from fuzzylang.files.sheet import Row


def header_names(header: list[Row], where: str) -> dict[int, str]:
    """The name at each place that has one. Under rows of groups, a name is `group_name`."""
    width = max((len(row.cells) for row in header), default=0)
    places: dict[str, int] = {}
    parts: list[str] = []
    for place in range(width):
        own = [name_of(row.at(place)) for row in header]
        # A merged cell holds its text in its first column.
        highest = next((tier for tier, part in enumerate(own) if part), 0)
        parts = (parts or own)[:highest] + own[highest:]
        name = "_".join(dict.fromkeys(filter(None, parts)))
        if place == 0 and not is_marked(header[-1].at(0)):
            name = re.sub(r"^# (?=\w+$)", "", name)  # as numpy.savetxt writes a header
        if name in places:
            raise Error(
                f"{where} has two columns named `{name}`: columns {places[name] + 1} and {place + 1} "
                f"of row {header[-1].number}",
                "rename one; or, if the names are in another row, give its number as `header`",
            )
        if name:
            places[name] = place
    return {place: name for name, place in places.items()}


def name_of(cell: str) -> str:
    return cell[1:] if is_marked(cell) else " ".join(line.strip() for line in tidy(cell).split("\n"))
