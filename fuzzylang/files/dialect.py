"""Which character separates the cells of a text file."""

import re

from fuzzylang.errors import Error
from fuzzylang.files.cells import is_value
from fuzzylang.files.labels import DECLARED

NO_DELIMITER = "\x1f"  # for a file of one column
USUAL_DELIMITERS = ",;\t|"
_SAMPLE = 2**16
_COMMA_NUMBER = re.compile(
    r"(?<![\w,.])(?:[\d.]+,\d+(?:[eE][-+]?\d+)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)(?![\w,./-])"
)
_QUOTED = r'"[^"]*"'
_LITERAL = r"(?:\[[-+−\d.,;eE ]+\]|(?:interval|grey|tri|trap|fuzzy|ifn) ?\([^()\n]*\))"


def split_dialect(text: str, delimiter: str | None) -> tuple[str, str]:
    """The text made ready for a CSV reader, and its delimiter."""
    if declared := DECLARED.match(text):
        text, delimiter = text[declared.end() :], delimiter or declared[1]
    if delimiter is None:
        delimiter = _detect(text[: text.find("\n", _SAMPLE) + 1 or None][: 2 * _SAMPLE])
    elif delimiter in ("\\t", "tab"):
        delimiter = "\t"
    if len(delimiter) != 1 or delimiter in '"\n\r':
        raise Error(f'"{delimiter}" cannot be a delimiter', 'give one character, such as ";", or "tab"')
    if delimiter == " ":
        text = _with_whole_comments(text)
    return _quote_literals(_with_corner(text, delimiter), delimiter), delimiter


def _with_whole_comments(text: str) -> str:
    """Each `# ` line as one cell, but for one that names the columns, as `numpy.savetxt` writes it."""

    def rewritten(match: re.Match[str]) -> str:
        words, below = match[1].split(), (match[2] or "").split()
        is_header = len(words) == len(below) and all(map(is_value, below)) and not any(map(is_value, words))
        return match[1] if is_header else '"' + match[0].replace('"', '""') + '"'

    return re.sub(r"(?m)^# (.*)(?=\n(.*)|$)", rewritten, text) if "# " in text else text


def _with_corner(text: str, delimiter: str) -> str:
    """R's `write.table` quotes all names, and puts no cell above those of the rows."""
    mark = re.escape(delimiter)
    start = re.match(f"((?:{_QUOTED}{mark})*{_QUOTED})\n({_QUOTED}{mark}.*)", text[:_SAMPLE])
    if not start:
        return text
    header, row = (re.sub(_QUOTED, "_", line).split(delimiter) for line in start.groups())
    may_be_title = not start[2].startswith('"1"') and (len(header) == 1 or set(row) == {"_"})
    is_short = len(row) == len(header) + 1 and all(row)
    return f'""{delimiter}{text}' if is_short and not may_be_title else text


def _detect(sample: str) -> str:
    lines = [line for line in re.sub(f"{_QUOTED}|{_LITERAL}", "_", sample).split("\n") if line.strip()]
    uncommented = [line for line in lines if not line.startswith("# ")]
    if len(uncommented) < len(lines) and _are_bare(uncommented):
        return " "
    # Under a line of words, a comma inside a number proves nothing.
    worded = any(re.search(r"[^\W\deE]|[;\t|]", line) for line in lines)
    sure = [_COMMA_NUMBER.sub("0", line) for line in lines] if worded else lines

    def occurs(mark: str) -> bool:
        count = sum(mark in line for line in lines)
        return any(mark in line for line in sure) and (count > 1 or mark in lines[0])

    def sets_apart(mark: str) -> int:
        """How many values and quoted cells it parts from the rest of their lines."""
        pairs = zip(lines[:100], sure, strict=False)
        cells = (cell for line, rest in pairs if mark in line for cell in rest.split(mark)[:20])
        return sum(cell.strip() == "_" or is_value(cell) for cell in cells)

    scores = {
        mark: sets_apart(mark) + sum(mark in line for line in lines[:100])
        for mark in USUAL_DELIMITERS
        if occurs(mark)
    }
    candidates = [mark for mark in scores if scores[mark] == max(scores.values())]
    if len(candidates) > 1:
        import clevercsv

        # Padding misleads it, and it fails on NUL.
        found = clevercsv.Sniffer().sniff(re.sub("[ \0]", "", sample), delimiters=candidates)
        return str((found and found.delimiter) or candidates[0])
    if candidates or occurs("，"):
        return candidates[0] if candidates else "，"
    return " " if _are_spaced([line.split() for line in lines]) else NO_DELIMITER


def _are_bare(lines: list[str]) -> bool:
    """Whether lines are cells with spaces between, and have no other delimiter."""
    return not re.search(f"[{USUAL_DELIMITERS}，]", "".join(lines)) and _are_spaced(
        list(map(str.split, lines))
    )


def _are_spaced(rows: list[list[str]]) -> bool:
    """Whether lines are cells with spaces between, and not phrases. `_` is a quoted cell."""
    if len(rows) < 2 or not all(len(row) == len(rows[-1]) > 1 for row in rows[1:]):
        return False
    lacking = len(rows[-1]) - len(rows[0])  # The names of rows may have no header.
    ends = rows[-1][-1 - lacking :]
    numeric = all(re.fullmatch(r"[-+]?[\d.]+([eE][-+]?\d+)?|NA", cell) for cell in ends)
    return lacking in (0, 1) and (numeric or (set(rows[0]) == {"_"} and "_" in rows[-1]))


def _quote_literals(text: str, delimiter: str) -> str:
    """People type `1,[44, 68]` with no quotes around the interval."""
    if delimiter not in ",;" or not re.search(_LITERAL, re.sub(_QUOTED, "", text[:_SAMPLE]).split('"')[0]):
        return text

    def quoted(match: re.Match[str]) -> str:
        return match[0] if match[0].startswith('"') else '"' + match[0].strip().replace('"', '""') + '"'

    ends = f"[^{delimiter}\n]"
    return re.sub(f"{_QUOTED}|(?<!{ends}) *{_LITERAL} *(?!{ends})", quoted, text)
