"""What must hold for any fuzzy arithmetic, and which results keep a literal form."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from tests.values.oracle import OPERATORS, SHAPES, TNORMS

LEVELS = np.array([0, 0.01, 0.1, 0.37, 0.5, 0.8, 0.999, 1])
SPREADS = st.floats(0.01, 3) | st.just(0.0)
SHAPE = st.sampled_from(list(SHAPES))


@st.composite
def ifns(draw, least=-4):
    """With `least` above 6, a divisor."""
    parts = {name: draw(SPREADS) for name in ("flat", "left", "right", "more_left", "more_right")}
    source = "ifn([c, c + flat]; left, right; left + more_left, right + more_right; shape = shapes)"
    return fz.evaluate(source, c=draw(st.floats(least, 9)), shapes=[draw(SHAPE), draw(SHAPE)], **parts)


def all_cuts(x):
    return np.array([x.mu.cuts(LEVELS), x.wide.cuts(LEVELS)])


@settings(max_examples=60)
@given(st.sampled_from(list(TNORMS)), st.sampled_from(list(OPERATORS)), st.data())
def test_properties(tnorm, symbol, data):
    a, b = data.draw(ifns()), data.draw(ifns(6.5 if symbol == "/" else -4))
    under = {name: fz.evaluate(f"a {symbol} b under {name}", a=a, b=b) for name in (tnorm, "min", "drastic")}
    result = under[tnorm]
    outward = {name: all_cuts(each) * np.array([[-1], [1]]) for name, each in under.items()}
    slack = 1e-7 * under["min"].wide.width + 1e-13
    assert (np.diff(outward[tnorm]) <= slack).all()
    assert (outward["drastic"] <= outward[tnorm] + slack).all()
    assert (outward[tnorm] <= outward["min"] + slack).all()
    assert (outward[tnorm][0] <= outward[tnorm][1] + slack).all()
    mu, nu = (
        fz.evaluate(f"{name}(x, z)", x=result, z=np.linspace(*result.extent, 5))
        for name in ("membership", "nonmembership")
    )
    assert (mu + nu <= 1).all()
    if symbol in "+*":
        swapped = fz.evaluate(f"b {symbol} a under {tnorm}", a=a, b=b)
        np.testing.assert_allclose(all_cuts(swapped), all_cuts(result), rtol=0, atol=slack)


@settings(max_examples=40)
@given(
    st.sampled_from(["min", "drastic", "product", "yager(2)"]),
    st.sampled_from(["a * b - a", "k * a + b", "a / (k + 0.5)", "abs(a) * [k, 3]", "max(a, k)^2", "a + b"]),
    st.lists(st.tuples(ifns(), ifns(), st.sampled_from([-2.0, 0.0, 3.0, None])), min_size=2, max_size=4),
)
def test_a_list_gives_what_its_elements_give(tnorm, source, rows):
    compiled = fz.compile(source, tnorm=tnorm)
    columns = dict(zip("abk", zip(*rows, strict=True), strict=True))
    together = compiled(**{name: columns[name] for name in compiled.variables})
    for row in range(len(rows)):
        alone = compiled(**{name: columns[name][row] for name in compiled.variables})
        if alone is None:
            assert fz.evaluate("ismissing(x)", x=together)[row]
        else:
            # A row that is a literal alone may be a formula among others, and so be read from a table.
            slack = (1e-12 if tnorm in ("min", "drastic") else 1e-3) * (1 + alone.wide.width)
            np.testing.assert_allclose(all_cuts(together[row]), all_cuts(alone), rtol=0, atol=slack)
            np.testing.assert_allclose(all_cuts(together)[..., row], all_cuts(alone), rtol=0, atol=slack)


@pytest.mark.parametrize(
    ("source", "literal"),
    [
        ("ifn(6; 3, 1; 4, 2) + ifn(4; 1, 2; 2, 3)", "ifn(10; 4, 3; 6, 5)"),
        ("ifn(6; 3, 1; 4, 2) - ifn(4; 1, 2; 2, 3) under drastic", "ifn(2; 3, 1; 4, 2)"),
        ("-ifn(6; 3, 1; 4, 2) * ifn(4; 1, 2; 2, 3) under drastic", "ifn(-24; 12, 12; 18, 16)"),
        ("fuzzy(0; 1) * fuzzy(5; 1) under drastic", "fuzzy(0; 5)"),
        ("trap(1, 2, 3, 5) * trap(1, 4, 5, 6) under drastic", "trap(2, 8, 15, 25)"),
        ("fuzzy(1; 3) + fuzzy(2; 4) under yager(2)", "fuzzy(3; 5)"),
        ("sum(fuzzy(1:9; 2)) under yager(2)", "fuzzy(45; 6)"),
        ("mean(fuzzy(1:4; 1:4)) under drastic", "fuzzy(2.5; 1)"),
        ("5 - tri(1, 2, 4) under product", "tri(1, 3, 4)"),
        ("tri(1, 2, 4) + [0, 1] under product", "trap(1, 2, 3, 5)"),
        ("tri(1, 2, 4) * [-1, 2]", "trap(-4, -2, 4, 8)"),
        ("tri(-4, -2, -1) / [2, 4]", "trap(-2, -1, -0.5, -0.25)"),
        ("abs(tri(-4, -2, -1))", "tri(1, 2, 4)"),
        ("fuzzy(1e17; 1) - 1e17", "fuzzy(0; 1)"),
        ("({2, tri(1, 2, 3)} * tri(1, 2, 4) + 1 under product)[1]", "tri(3, 5, 9)"),
        ("({2, tri(1, 2, 3)} * tri(1, 2, 4) + 1)[1]", "tri(3, 5, 9)"),
        ("tri(1, 2, 4)^1", "tri(1, 2, 4)"),
        ("tri(-1, 2, 4)^0", "fuzzy(1; 0)"),
        ("max(tri(1, 2, 4), 0)", "tri(1, 2, 4)"),
        ("hull(tri(1, 2, 4), tri(3, 5, 6))", "trap(1, 2, 5, 6)"),
        (
            '-2 * fuzzy(1; 1, 3; shape = {"cosine", "linear"})',
            'fuzzy(-2; 6, 2; shape = {"linear", "cosine"})',
        ),
        (
            '({1, -1} * fuzzy(1; 1, 3; shape = {"cosine", "linear"}))[2]',
            'fuzzy(-1; 3, 1; shape = {"linear", "cosine"})',
        ),
        ('({tri(1, 2, 3)^2, 4, fuzzy(1; 1; shape = "gaussian")} + 1)[3]', 'fuzzy(2; 1; shape = "gaussian")'),
    ],
)
def test_closed_forms_stay_closed(source, literal):
    assert repr(fz.evaluate(source)) == repr(fz.evaluate(literal))
    assert fz.evaluate(f"close(({source}), {literal}, 1e-14)")


@pytest.mark.parametrize(
    ("source", "half_cut"),
    [
        ("tri(-1, 1, 3) * [1, 2]", (0, 4)),
        ("tri(-3, 1, 3) * [1, 2]", (-2, 4)),
        ("trap(-5, 1, 2, 3) * trap(1, 1, 3, 4) under drastic", (-6, 7.5)),
        ('fuzzy(0; 1) + fuzzy(0; 1; shape = "quadratic")', (-0.5 - 0.5**0.5, 0.5 + 0.5**0.5)),
        ("max(tri(-3, 1, 3), 0)", (0, 2)),
        ("tri(-3, 1, 3)^2", (0, 4)),
        ("1 / tri(1, 3, 5)", (0.25, 0.5)),
        ("2^tri(1, 3, 5)", (4, 16)),
        ("sin(tri(0, 1, 5))", (np.sin(3), 1)),
    ],
)
def test_results_that_leave_the_form(source, half_cut):
    result = fz.evaluate(source)
    assert result.lr is None
    assert result.cuts(0.5) == pytest.approx(half_cut, abs=1e-15)


def test_division_under_drastic_has_its_hyperbola():
    quotient = fz.evaluate("ifn(6; 3, 1; 4, 2) / ifn(4; 1, 2; 2, 3) under drastic")
    z = np.linspace(0.3, 3.3, 61)
    mu = np.clip(np.minimum(4 * z / 3 - 1, 6 / z - 3), 0, 1)
    nu = np.clip(np.where(z < 1.5, np.minimum(1.5 - z, 2 / z - 4 / 3), 2 - 3 / z), 0, 1)
    nu = np.where(z < 4 / 3, np.minimum(1.5 - z, 1), nu)
    np.testing.assert_allclose(fz.evaluate("membership(q, z)", q=quotient, z=z), mu, atol=1e-12)
    np.testing.assert_allclose(fz.evaluate("nonmembership(q, z)", q=quotient, z=z), nu, atol=1e-12)


def test_a_result_keeps_the_tnorm_that_made_it():
    made = fz.evaluate("tri(1, 2, 3) * tri(1, 2, 3)")
    with fz.tnorm("drastic"):
        assert made.cuts(0.5) == (2.25, 6.25)
