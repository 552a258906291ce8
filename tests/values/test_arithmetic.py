"""Missing values, bad rows and wrong kinds."""

import numpy as np
import pytest

import fuzzylang as fz
from fuzzylang.control import excusing

KINDS = [
    "x",
    "[x, x + 0.5]",
    "grey(x, x + 0.5)",
    "fuzzy(x; 0, 0.5)",
    "ifn(x; 0, 0.25; 0, 0.5)",
    "fuzzy(x; 0, 0.5) * tri(1, 1, 1.1)",
]
FAULTS = [
    ("1 / v", 0, "division by"),
    ("sqrt(v)", -1, "square root"),
    ("log(v)", 0, "logarithm"),
    ("log10(v)", -2, "logarithm"),
    ("v^0.5", -1, "whole powers"),
    ("v^-1", 0, "negative power"),
    ("exp(v)", 1000, "too large"),
    ("v * v", 1e200, "too large"),
    ("v + v", 1e308, "too large"),
    ("v^v", 1000, "too large"),
    ("v / 1e-200", 1e200, "too large"),
]


@pytest.mark.parametrize("tnorm", ["min", "drastic", "product", "lukasiewicz"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_bad_row_is_named_or_excused(kind, tnorm):
    for source, bad, message in FAULTS:
        program = f"tnorm {tnorm}\nv = {kind}\n{source}"
        with pytest.raises(fz.Error, match=f"row 3: .*{message}") as caught:
            fz.evaluate(program, x=[2, None, bad])
        assert caught.value.line == 3
        with pytest.raises(fz.Error, match=message):
            fz.evaluate(program, x=bad)
        with excusing(np.array([False, False, True])):
            result = fz.evaluate(program, x=[2, None, bad])
        assert fz.evaluate("ismissing(r)", r=result).tolist() == [False, True, True]
        assert fz.evaluate("close(r[1], alone)", r=result, alone=fz.evaluate(program, x=2))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "source",
    ["v + 1", "-v", "v^0", "1^v", "v * 0", "max(v, 1)", "sin(v)", "cos(v)", "abs(v)", "hull(v, 1)", "v^3"],
)
def test_missing_passes_through(source, kind):
    program = f"v = {kind}\nismissing({source})"
    assert fz.evaluate(program, x=None) is True
    assert fz.evaluate(program, x=[None, 1]).tolist() == [True, False]
    assert fz.evaluate(program, x=[]).tolist() == []


def test_the_wider_support_of_an_ifn_decides_its_domain():
    with pytest.raises(fz.Error, match=r"could be zero: it spans \[0, 4\]"):
        fz.evaluate("1 / ifn(2; 1; 2)")


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        ("1 + [1, 2]", "interval"),
        ("[1, 2] * grey(1, 2)", "grey"),
        ("grey(1, 2) - tri(1, 2, 3)", "fuzzy"),
        ("tri(1, 2, 3) / ifn(5; 1; 2)", "ifn"),
        ("{1, grey(1, 2), [1, 2]}", "grey"),
        ("true + true", "number"),
    ],
)
def test_kinds_mix_upward(source, kind):
    assert fz.evaluate(f"kind({source})") == kind


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ('"a" + 1', "`\\+` needs numeric values, but got text"),
        ("-table(x = {1})", "`-` needs numeric values, but got a table"),
        ("([1, 2] < 3) * 2", "a degree"),
        ("{1, 2} * tri({1, 2, 3}, 4, 5)", "different lengths: 2 and 3"),
        ("sum({1e308, 1e308, -1e308, -1e308} * {1, 1, -1, -1})", "too large"),
        ("sum(repeat([0, 1e308], 5))", "too large"),
        ("sum(repeat(tri(0, 1, 1e154)^2, 50))", "too large"),
        ("[{1, 5}, {2, 4}]", "row 2: the lower end 5 is above the upper end 4"),
        ("1 ± -0.5", "the radius -0.5 is negative"),
        ("tri(1, 3, 2)", "out of order"),
        ("fuzzy(1; 1, {1, -1})", "row 2: the spread -1 is negative"),
        ("ifn(1; 2; 1)", "non-membership spread 1 is below the membership spread 2"),
        ("fuzzy(1e308; 1e308)", "too large"),
        ("[[1, 2], 3]", "must be numbers, but one is an interval"),
        ('fuzzy(1; 1; shape = "cosin")', "did you mean `cosine`"),
        ("fuzzy(1; 1; shape = 2)", "one name, or a list of two"),
        ("cut(tri(1, 2, 3), {0.5, 50})", "row 2: `alpha` must be from 0 to 1, not 50"),
        ("greyness([1, 2], 5)", "no width"),
        ("intersect(tri(1, 2, 3), tri(2, 3, 4))", "cores do not meet"),
        ("D1(1e308, -1e308)", "too large"),
        ("tri(1, 2, 3) + 1 under frank(1)", "must not be 1"),
        ("tri(1, 2, 3) + 1 under yager(0)", "above 0"),
    ],
)
def test_refusals(source, message):
    with pytest.raises(fz.Error, match=message):
        fz.evaluate(source)
