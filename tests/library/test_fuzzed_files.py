"""Whatever a file holds, reading it gives a value or an error of ours. FUZZ=20 runs twenty times as long."""

import contextlib
import json
import os
import random
from pathlib import Path

import pytest

import fuzzylang as fz
from fuzzylang.library.storage import _checksum
from tests.files.test_literals import LITERALS

ROUNDS = int(os.environ.get("FUZZ", 1))
FIXTURES = Path(__file__).parent / "fixtures"
PIECES = [
    *"0123456789.,;:-+±eE()[]{}\"' \t\n\r%#/|=\0年，１−",
    "1e308",
    "9" * 30,
    "tri(",
    "NA",
    "2020-",
    "shape",
]
TABLES = [
    'Title\n\nday,x,range\n2020/1/31,"1,234.5","[1, 2]"\n2020/2/1,5%,3 ± 1\nTotal,1234.55,\nNote: a\n',
    "a;b;;c\n;lo;hi;\n13.01.2020 9:30;1,5;tri(1, 2, 3);true\n14.01.2020;2 kg;4;false\n",
    "x\n1\n2\n",
    "m\ty\nMay 2013\t(3)\n2013年6月\t$4\n1/2/13\t'5\n",
]
JUNK = [None, True, 0, -1, 2, 0.5, 1e308, "", "x", "min", [], [1], [[1]], ["a"], {}, {"type": "interval"}]

pytestmark = pytest.mark.filterwarnings("ignore::fuzzylang.FuzzylangWarning")


@contextlib.contextmanager
def a_value_or_our_error(cause):
    try:
        yield
    except fz.Error as error:
        assert "internal error" not in error.message, cause
        assert "seconds" not in error.message, cause


def mutated(text, chance):
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(["", *PIECES]) + text[at + chance.choice([0, 0, 1, 1, 5]) :]
    return text


def test_literals():
    chance = random.Random(1)
    for _ in range(2000 * ROUNDS):
        text = mutated(chance.choice(LITERALS), chance)
        with a_value_or_our_error(text):
            fz.to_json(fz.literal(text))  # JSON admits no nan and no inf.


def test_tables(tmp_path):
    chance, session = random.Random(2), fz.Session(files=tmp_path, limits=fz.Limits(seconds=10))
    for _ in range(500 * ROUNDS):
        cells = "".join(f'"{mutated(chance.choice(LITERALS), chance)}",1\n' for _ in range(3))
        text = chance.choice([mutated(chance.choice(TABLES), chance), f'x,y\n"[1, 2]",1\n{cells}'])
        (tmp_path / "d.csv").write_bytes(text.encode())
        with a_value_or_our_error(text):
            fz.to_json(session.run('load("d.csv")'))


def containers(node):
    if isinstance(node, dict | list) and node:
        yield node
        for child in node.values() if isinstance(node, dict) else node:
            yield from containers(child)


def forged(document, chance):
    """One part is changed, and the checksums are made to fit, as only someone who means to would do."""
    nodes = list(containers(document["value"]))
    node = chance.choice(nodes)
    key = chance.choice(list(node) if isinstance(node, dict) else range(len(node)))
    if chance.random() < 0.25:
        del node[key]
    elif isinstance(node[key], str) and chance.random() < 0.5:
        node[key] = mutated(node[key], chance)
    else:
        node[key] = json.loads(json.dumps(chance.choice(chance.choice([JUNK, JUNK, nodes]))))
    for each in reversed(nodes):
        if isinstance(each, dict) and "stored" in each:
            each["checksum"] = _checksum(each["stored"])
    return f"{key!r} of {str(node)[:300]}"


@pytest.mark.parametrize("fixture", sorted(path.name for path in FIXTURES.glob("*.json")))
def test_saved_values(tmp_path, fixture):
    chance, session = random.Random(3), fz.Session(files=tmp_path, limits=fz.Limits(seconds=10))
    uses = ["text(v)", "predict(v, table(x = {47}))", "v.metrics", "v.band", "v.f(7)", "centroid(v.curved)"]
    for _ in range(60 * ROUNDS):
        document = json.loads((FIXTURES / fixture).read_bytes())
        change = forged(document, chance)
        (tmp_path / "v.json").write_text(json.dumps(document))
        with a_value_or_our_error(change):
            session.run('v = load("v.json")')
            for use in uses:
                with a_value_or_our_error(f"{use} after {change}"):
                    fz.to_json(session.run(use))
