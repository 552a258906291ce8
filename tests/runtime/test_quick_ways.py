"""What a loop does on the spot gives just what the general way gives."""

from decimal import ROUND_HALF_UP, Context, Decimal

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.library.registry import REGISTRY

numbers = st.floats(allow_nan=False, allow_infinity=False) | st.integers(-4000, 4000).map(lambda k: k / 8)
ON_NUMBERS = [
    (name, len(shortcut.types))
    for name, builtin in REGISTRY.builtins.items()
    for shortcut in builtin.shortcuts
    if set(shortcut.types) == {float}
]


def outcome(source, **variables):
    try:
        return repr(fz.evaluate(source, **variables))
    except fz.Error as error:
        return error.message


@pytest.mark.parametrize(("name", "count"), ON_NUMBERS)
@given(a=numbers, b=numbers | st.integers(-30, 30))
@example(a=-0.0, b=0.0)
@example(a=-0.5, b=0.5)
def test_a_shortcut_agrees_with_its_built_in(name, count, a, b):
    """Under another name, a built-in is called in full."""
    arguments = ", ".join("ab"[:count])
    assert outcome(f"{name}({arguments})", a=a, b=b) == outcome(f"f = {name}; f({arguments})", a=a, b=b)


@given(numbers | st.integers(-(10**7), 10**7).map(lambda k: k / 1000), st.integers(-25, 25))
def test_rounding_is_that_of_the_written_number(x, digits):
    context = Context(prec=700, rounding=ROUND_HALF_UP)
    expected = float(Decimal(repr(x)).quantize(Decimal(f"1e{-digits}"), context=context))
    assert fz.evaluate("round(x, digits)", x=x, digits=digits) == expected
    assert fz.evaluate("round({x, missing}, digits)[1]", x=x, digits=digits) == expected


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("sqrt(a) = 7; sqrt(4)", 7),
        ("f(len) = len({1}); f(sum) + f(3)", 2),
        ("join(a, b) = 7; x = {1}; x = join(x, 2); x", 7),
        ('ifelse(1 > 2, 1, "no")', "no"),
        ("ifelse(1 < 2, false, 1)", False),
        ("len(table(a = 1:3))", 3),
        ("x = {1, missing}; k = 2; x[k]", None),
        ('x = {"a", missing}; x[2]', None),
        ("x = {true, false}; x[2]", False),
        ("r = record(a = missing); r.a", None),
        ("x = 5; function f(); y = x + 1; x = 2; return x * y; end; f()", 12),
    ],
)
def test_the_quick_ways_know_their_bounds(source, value):
    assert (result := fz.evaluate(source)) == value
    assert (result is False) == (value is False)


@pytest.mark.parametrize(
    "source", ["first + second", "first + second(1)", "first * second[1]", "first[second]"]
)
def test_operands_are_read_from_the_left(source):
    assert outcome(source) == "no variable named `first`"


LEAVES = st.sampled_from(
    ["a", "2", "-0.5", "w", "x[2]", "x[a]", "r.a", "missing", "unknown", "{1, -2, a}", "true"]
)
FORMS = ["({} + {})", "({} / {})", "({} < {})", "({} and {})", "max({}, {})", "f({}, {})", "{}[{}]"]
EXPRESSIONS = st.recursive(LEAVES, lambda inner: st.builds(str.format, st.sampled_from(FORMS), inner, inner))


@given(EXPRESSIONS)
def test_a_statement_run_step_by_step_gives_what_a_function_does(expression):
    prelude = "a = 1; w = [1, 2]; x = {3, missing}; r = record(a = 4); f(p, q) = p * q\n"
    assert outcome(prelude + expression) == outcome(f"{prelude}g() = {expression}; g()")
