import pytest

import fuzzylang as fz


@pytest.mark.parametrize(
    "claim",
    [
        "contains([1, 5], [1, 5]) and contains([1, 5], 5) and not contains([1, 5], [0, 2])",
        "contains(tri(0, 2, 5), tri(1, 2, 3)) and not contains(tri(0, 2, 5), tri(1, 2.1, 3))",
        "contains([0, 5], tri(1, 2, 3)) and not contains(tri(0, 2, 5), [1, 3])",
        'contains(fuzzy(0; 1; shape = "quadratic"), fuzzy(0; 1))',
        'not contains(fuzzy(0; 1), fuzzy(0; 1; shape = "cosine"))',
        'not contains(fuzzy(0; 1; shape = "cosine"), fuzzy(0; 1))',
        "contains(ifn(0; 2; 3), ifn(0; 1; 3)) and not contains(ifn(0; 2; 3), ifn(0; 1; 4))",
        "contains(a * b, a * b under product) and not contains(a * b under product, a * b)",
        "contains(a * b under lukasiewicz, a * b under drastic)",
        "ismissing(contains([1, 2], missing))",
        "hull(5, 2) == [2, 5] and hull({3, 9, 4}) == [3, 9] and hull({grey(1, 2), 7}) == grey(1, 7)",
        "ismissing(hull({1, missing})) and hull({1, missing}, skip = true) == [1, 1]",
        "close(cut(hull(tri(0, 4, 5), tri(1, 2, 9)), {0.25, 0.75}), {[1, 7.25], [1.75, 4.25]})",
        "intersect([1, 5], [3, 8]) == [3, 5] and intersect([1, 3], [3, 8]) == 3",
        "all(ismissing(intersect({[1, 2], [1, 5]}, [3, 4])) == {true, false})",
        "intersect(trap(0, 2, 4, 9), trap(1, 3, 5, 10)) == trap(1, 3, 4, 9)",
        "ismissing(intersect(a, a + 10))",
        "close(1, 1.1, 0.2) and not close(1, 1.1) and close(100, 101, 0, rel = 0.01)",
        "not close(ifn(6; 1; 2), ifn(6; 1; 9)) and not close(a * a, approximate(a * a))",
        "ismissing(close({1, missing}, 1)) and not close({2, missing}, 1) and not close(1e308, -1e308)",
    ],
)
def test_claims(claim):
    assert fz.evaluate(claim, a=fz.tri(1, 2, 3), b=fz.tri(2, 4, 7)) is True
