"""Every built-in, operator and method, over every kind of value and every awkward input.

A seeded sample of the combinations runs. THOROUGH=20 runs twenty times as many.
"""

import itertools
import os
import random

import pytest

from fuzzylang.library.declaration import REQUIRED
from fuzzylang.library.registry import REGISTRY
from tests.outcomes import fault_in, inspected_session

SAMPLE = 60 * int(os.environ.get("THOROUGH", 1))

NUMBERS = {
    "plain": "{3, 4.5, 4, 7, 9, 8.5, 13, 15}",
    "other": "{2, 1, 5, 3, 8, 13, 7, 11}",
    "signed": "{-3, 0, 2, -1, 5, 0, -7, 4}",
    "empty": "(1:0)",
    "one": "{2}",
    "gap": "{3, 4, missing, 7, 9, 8, 13, 15}",
    "blank": "repeat(missing, 8)",
    "constant": "repeat(5, 8)",
    "zero": "repeat(0, 8)",
    "huge": "(1e307 * {3, 4.5, 4, 7, 9, 8.5, 13, 15})",
    "large": "(1e160 * {-3, 4.5, 4, 7, 9, 8.5, 13, 15})",
    "tiny": "(1e-310 * {3, 4.5, 4, 7, 9, 8.5, 13, 15})",
    "single": "2",
    "single_zero": "0",
    "single_negative": "(-0.5)",
    "single_huge": "1.5e308",
    "single_tiny": "5e-324",
}
KINDS = {
    "number": "{x}",
    "interval": "{x} ± abs({x}) / 8",
    "grey": "grey({x} - abs({x}) / 8, {x})",
    "fuzzy": "fuzzy({x}; abs({x}) / 8, abs({x}) / 9)",
    "shaped": 'fuzzy({x}; 1; shape = "gaussian")',
    "trapezoid": "trap({x} - 2, {x} - 1, {x}, {x} + 1)",
    "curved": "fuzzy({x}; abs({x}) / 8) * tri(0.5, 0.75, 1)",
    "ifn": "ifn({x}; abs({x}) / 9; abs({x}) / 8)",
}
OTHERS = {
    "truth": "true",
    "nothing": "missing",
    "word": '"a"',
    "no_text": '""',
    "file": '"made.csv"',
    "words": '{"a", "b", "a", "b", missing, "a", "b", "a"}',
    "dates": '{text("2020-0", k) for k in 1:8}',
    "truths": "number_gap > 5",
    "degree": "tri(1, 2, 3) < 2.5",
    "degrees": "fuzzy_gap < 7",
    "mixture": '{1, "a", [1, 2]}',
    "row": "record(a = 1, x = [1, 2])",
    "rows": "{record(a = 1), record(a = missing)}",
    "data": "table(a = words, x = number_gap, y = fuzzy_plain)",
    "no_rows": "data[1:0]",
    "no_columns": "table()",
    "builtin": "sqrt",
    "own": "identity",
    "model": "(regress y ~ x from data using tanaka)",
    "outlook": "(forecast interval_plain ahead 2 with gm)",
}
NUMERIC = {f"{kind}_{name}": form.format(x=x) for kind, form in KINDS.items() for name, x in NUMBERS.items()}
LISTS = [name for name in NUMERIC if "single" not in name]
EVERYTHING = [*NUMERIC, *OTHERS]
# Uniform draws would seldom give a call that gets past the checks of its arguments.
LIKELY = [*NUMERIC, *(3 * list(OTHERS)), *(4 * [name for name in NUMERIC if name.startswith("number")])]


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    made = inspected_session(tmp_path_factory.mktemp("kinds"))
    made.run("identity(v) = v")
    for name, source in (NUMERIC | OTHERS).items():
        made.run(f"{name} = {source}")
    return made


def check(session, form, *pools, most=SAMPLE):
    draw = random.Random(form)
    choices = [[draw.choice(pool) for pool in pools] for _ in range(most)]
    if len(pools) == 1:
        choices = [[name] for name in dict.fromkeys(pools[0])]
    sources = dict.fromkeys(form.format(*each) for each in choices)
    assert {source: fault for source in sources if (fault := fault_in(session, source))} == {}


def accepted(session, parameter):
    fitting = []
    for name in LIKELY:
        try:
            parameter.rule.checker("", "")(session.variables[name])
        except Exception:
            continue
        fitting.append(name)
    return [*fitting, *(f'"{word}"' for word in parameter.rule.words)] or LIKELY


@pytest.mark.parametrize("name", [name for name in REGISTRY.builtins if name not in ("fuzzy", "ifn")])
def test_builtin(name, session):
    positional, by_name, more, _ = REGISTRY.builtins[name].parameters
    check(session, f"{name}({{}})", EVERYTHING)
    least = sum(each.default is REQUIRED for each in positional)
    parameters = [*positional, *[more] * (2 if more else 0)]
    pools = [accepted(session, each) for each in parameters]
    for count in range(max(2, least), len(parameters) + 1):
        check(session, f"{name}({', '.join(['{}'] * count)})", *pools[:count])
    first = pools[: max(least, bool(more))]
    for option in (each for each in by_name.values() if each not in positional):
        form = f"{name}({'{}, ' * len(first)}{option.name} = {{}})"
        check(session, form, *first, accepted(session, option), most=SAMPLE // 4)


@pytest.mark.parametrize(
    "form",
    [
        *(f"{{}} {symbol} {{}}" for symbol in ("+", "-", "*", "/", "^", "±", ":", "==", "<", "and", "or")),
        *(
            "-{}",
            "not {}",
            "[{}, {}]",
            "{{{}, {}}}",
            "{}[{}]",
            "v = {}; v[{}] = {}; v",
            "for k in {}; k; end",
        ),
        *("assert {}", "assert {} == {}", "fuzzy({}; {})", "ifn({}; {}; {})", "fuzzy(1; 1; shape = {})"),
    ],
)
def test_operator(form, session):
    check(session, form, *[LIKELY] * form.count("{}"))


@pytest.mark.parametrize(
    "tnorm", ["product", "lukasiewicz", "drastic", "yager(0.5)", "hamacher(5)", "frank(9)"]
)
def test_tnorm(tnorm, session):
    for form in ("{} + {}", "{} * {}", "{} / {}", "mean({}) - {}"):
        check(session, f"{form} under {tnorm}", list(NUMERIC), list(NUMERIC), most=SAMPLE // 5)


@pytest.mark.parametrize("method", REGISTRY.choices("regress"))
def test_regression_method(method, session):
    terms = [
        *LISTS,
        *(5 * [name for name in LISTS if name.startswith("number")]),
        "words",
        "truths",
        "degrees",
    ]
    options = "(chain = 5, cooling = 0.5)" if method == "anneal" else ""
    check(session, f"regress {{}} ~ {{}} using {method}{options}", terms, terms, most=SAMPLE // 2)
    responses = [f"{kind}_{name}" for kind, name in itertools.product(("number", "fuzzy"), NUMBERS)]
    check(session, f"regress {{}} ~ 0 + number_other using {method}{options}", responses)


@pytest.mark.parametrize("method", REGISTRY.choices("forecast"))
def test_forecasting_method(method, session):
    series = [name for name in EVERYTHING if name.startswith(("number", "grey")) or name in OTHERS]
    check(session, f"forecast {{}} ahead 3 with {method}", [*series, "fuzzy_plain"])
    check(
        session, f"forecast {{}} along {{}} by {{}} with {method}", series, series, series, most=SAMPLE // 2
    )
