"""Many kinds of untidiness at once, chosen at random. FUZZ=20 runs twenty times as long."""

import os
import random

from tests.files.reading_helpers import plain, read

NAMES = ["x", "产量", "GDP (bn)", "Price, net", "lower bound", "城市", "a;b", "Q1", "Größe", "share %"]
WORDS = ["Paris", "New York", "Li, Wei", "北京", "a;b", 'say "no"', "it's", "N0001", "up|down"]
TITLES = ["Report", "表1 历年产量", "Output, by year", "Table 3: Results; first run", "单位：万吨", "Run 12"]
FOOTNOTES = ["Source: Yearbook, 2021", "注：数据为估计值。", "Note: a; b", "* estimated"]


def random_column(chance, count, mark):
    """Values, and their cells."""
    kind = chance.choice(["whole", "decimal", "decimal", "grouped", "words", "dates"])
    if kind == "words":
        return (words := chance.choices(WORDS, k=count)), words
    if kind == "dates":
        days = [
            (chance.randint(1990, 2030), chance.randint(1, 12), chance.randint(13, 28)) for _ in range(count)
        ]
        spelling = chance.choice(["{0}/{1}/{2}", "{2}.{1}.{0}", "{1}/{2}/{0}", "{0}年{1}月{2}日"])
        return ["{}-{:02}-{:02}".format(*day) for day in days], [spelling.format(*day) for day in days]
    values = [chance.randint(-(10**6), 10**7) / (1 if kind == "whole" else 100) for _ in range(count)]
    cells = [format(value, {"whole": ".0f", "decimal": ".2f", "grouped": ",.2f"}[kind]) for value in values]
    return values, [cell.translate(str.maketrans(".,", ",.")) if mark == "," else cell for cell in cells]


def random_file(chance):
    delimiter, mark, count = chance.choice(",;\t"), chance.choice("..,"), chance.randint(2, 8)
    columns = {
        name: random_column(chance, count, mark) for name in chance.sample(NAMES, chance.randint(2, 4))
    }
    columns = dict(
        chance.sample([*columns.items(), ("n", (list(range(count)), list(map(str, range(count)))))], 3)
    )
    gap, quoting, padding = chance.choice(["", "", " "]), chance.random() < 0.2, chance.random() < 0.5

    def line(cells):
        quoted = (
            '"' + cell.replace('"', '""') + '"' if quoting or delimiter in cell or '"' in cell else cell
            for cell in cells
        )
        return (delimiter + gap).join(quoted)

    def prose(texts):
        return [
            line([text, "", ""]) if padding else text for text in chance.sample(texts, chance.randint(0, 2))
        ]

    def blank():
        return [line(["", "", ""]) if padding else ""] * (chance.random() < 0.4)

    rows = [line(cells) for cells in zip(*(cells for _, cells in columns.values()), strict=True)]
    titles = prose(TITLES if padding or not gap else TITLES[:2])
    lines = [*titles, *blank(), line(columns), *rows[:1], *blank(), *rows[1:], *blank(), *prose(FOOTNOTES)]
    text = chance.choice(["\n", "\r\n"]).join(lines)
    return text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])), columns


def test_the_table_is_the_clean_one():
    chance = random.Random(4)
    for _ in range(200 * int(os.environ.get("FUZZ", 1))):
        data, columns = random_file(chance)
        assert plain(read(data)[0]) == {name: values for name, (values, _) in columns.items()}, data
