"""Programs drawn from the grammar, and mutations of the examples. THOROUGH=20 runs twenty times as many."""

import os
import random
import re

import pytest

from fuzzylang import Error
from fuzzylang.errors import Source
from fuzzylang.library import manual
from fuzzylang.library.registry import REGISTRY
from fuzzylang.syntax.grammar import grammar, keywords
from fuzzylang.syntax.scanner import scan
from tests.outcomes import fault_in, inspected_session
from tests.running import ROOT, copy_of_examples

SEEDS = range(4 * int(os.environ.get("THOROUGH", 1)))
PRELUDE = """x = {1, 2, 4, 7, 9, 8}; y = fuzzy(x + sin(x); 1); a = tri(1, 2, 4); d = table(x = x, z = x^2 ± 1)
f(a, k = 2) = a * k"""
NUMBERS = ["0", "1", "2", "3", "0.5", "7", "1e308", "1e-320", "1e9", "100"]
SPELLINGS = {
    "NAME": [*"xxyyaadfkz", "pi"],
    "QUOTED_NAME": ["`x`", "`a b`"],
    "NUMBER": NUMBERS,
    "STRING": ['"x"', '""', '"min"', '"2020-01"', '"a.csv"'],
    "COMPARISON": ["==", "<", "≥", "!="],
    "PLUS_MINUS": ["±"],
    "MINUS": ["-"],
    "TIMES": ["*"],
    "DIVIDE": ["/"],
    "COMMA": [","],
    "SEMICOLON": [";"],
    "LPAR": ["("],
    "RPAR": [")"],
}


class Generator:
    def __init__(self, seed):
        self.draw = random.Random(seed)
        self.spellings = {each.name: [each.pattern.value] for each in grammar().terminals} | SPELLINGS
        self.rules = {}
        for rule in grammar().rules:
            self.rules.setdefault(rule.origin.name, []).append([symbol.name for symbol in rule.expansion])

    def words(self, symbol, room):
        if symbol not in self.rules:
            return [self.draw.choice(self.spellings[symbol])]
        options = self.rules[symbol]
        # Most levels of precedence must pass straight through, or a program would never end.
        if room <= 0 or (symbol not in ("block", "_statement", "postfix") and self.draw.random() < 0.8):
            shortest = min(map(len, options))
            options = [each for each in options if len(each) == shortest and symbol not in each]
        parts = self.draw.choice(options)
        if symbol == "value" and room <= 0:
            parts = ["expression"]
        if parts == ["postfix", "_call"]:
            return [self.draw.choice(list(REGISTRY.builtins)), *self.words("_call", room - 1)]
        words = []
        for part in parts:
            space = {"using": "regress", "with": "forecast", "under": "tnorm", "tnorm": "tnorm"}.get(
                words[-1] if words else ""
            )
            if part == "choice" and space and self.draw.random() < 0.9:
                words.append(self.draw.choice(list(REGISTRY.choices(space))))
            else:
                words += self.words(part, room - (len(parts) > 1))
        return words


def faults(programs, folder, prelude=""):
    found = {}
    for program in programs:
        session = inspected_session(folder, seconds=0.5)
        session.run(prelude)
        try:
            errors = session.check(session.parse(Source(program)))
        except Error as error:
            errors = [error]
        fault = next((each.message for each in errors if each.message.startswith("internal")), None)
        if fault := fault or fault_in(session, program):
            found[program] = fault
    return found


@pytest.mark.parametrize("seed", SEEDS)
def test_programs_from_the_grammar(seed, tmp_path):
    generator = Generator(seed)
    programs = [" ".join(generator.words("_statement", room=2 + count % 5)) for count in range(300)]
    assert faults(programs, tmp_path, PRELUDE) == {}


def mutated(program, draw):
    tokens = [token for token in scan(Source(program)) if token.type != "COMMENT"]
    words = [token.text for token in tokens]
    for _ in range(draw.randint(1, 2)):
        place = draw.choice([place for place, token in enumerate(tokens) if token.type != "SPACE"])
        kind = tokens[place].type
        alike = [each.text for each in tokens if each.type == kind] + (
            3 * NUMBERS + ["missing", "-1"] if kind == "NUMBER" else []
        )
        anything = ["", *keywords(), *'+-*/^±:,;=()[]{}.~"`\n', "\0", "\u202e", "é"]
        words[place] = draw.choice(alike if draw.random() < 0.75 else anything)
    return "".join(words)


@pytest.mark.parametrize("seed", SEEDS)
def test_mutated_examples(seed, tmp_path):
    draw = random.Random(seed)
    short = [each.example for _, _, declarations in manual.sections() for each in declarations]
    scripts = [path.read_text(encoding="utf-8") for path in sorted((ROOT / "examples").glob("*.fz"))]
    originals = [
        *draw.sample(short, 80),
        *(re.sub(r"(?m)^plot.*", "", each) for each in draw.sample(scripts, 3)),
    ]
    assert faults([mutated(each, draw) for each in originals], copy_of_examples(tmp_path)) == {}
