import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.display.latex import latex
from fuzzylang.display.latex_mathematics import expression
from tests.display.showing import value


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("-2.5e-7", r"$-2.5\times10^{-7}$"),
        ("[1, 2]", "$[1, 2]$"),
        ("grey(1, 2)", r"${\otimes}[1, 2]$"),
        ("ifn(6; 3, 1; 4, 2)", "$(6; 3, 1; 4, 2)$"),
        ('fuzzy(5; 1; shape = "cosine")', r"$(5; 1)_{\mathrm{cosine}}$"),
        ("tri(1, 2, 3)^2", r"${\approx}(4; 3, 5)$"),
        ("{1, missing}", r"\{$1$, --\}"),
        ('"50% of R&D_1"', r"50\% of R\&D\_1"),
        ('"α < 1"', r"${\alpha}$ ${<}$ 1"),
    ],
)
def test_a_value(source, expected):
    assert latex(value(source), 6) == expected


def test_a_table():
    assert latex(value('table(`a#` = {"[x]", "y"}, b = {1.25, -10})'), 6).splitlines() == [
        r"% Needs \usepackage{booktabs}",
        r"\begin{tabular}{lr}",
        r"\toprule",
        r"a\# & b \\",
        r"\midrule",
        r"{[}x] & $1.25$ \\",
        r"y & $-10$\phantom{.00} \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]


def test_a_large_table_is_split_and_keeps_every_cell():
    columns = ", ".join(f"c{k} = (1:100) + {k}00000" for k in range(1, 21))
    source = latex(value(f"table({columns})"), 6)
    assert set(re.findall(r"\$(\d+)\$", source)) == {
        f"{k}{row:05}" for k in range(1, 21) for row in range(1, 101)
    }
    for alignment, body in re.findall(r"\\begin\{tabular\}\{(\w+)\}(.*?)\\end", source, re.DOTALL):
        assert len(alignment) <= 11 and body.count(r"\\") <= 41


def test_a_model_has_its_equation():
    source = latex(value("regress y_1 ~ x^2 from table(x = {1, 2, 3}, y_1 = {8, 2, -8})"), 6)
    assert r"\[ \mathit{y\_1} = 10 - 2 \cdot x^{2} \]" in source


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("A * exp(B * x)", r"A \cdot \exp ( B \cdot x )"),
        ("x^-b + 1", "x^{- b} + 1"),
        ("x^(a + b) / 2", "x^{( a + b )} / 2"),
        ("(x >= 2) == y", r"( x \ge 2 ) = y"),
        ("2^3^x - 1", "2^{3^{x}} - 1"),
        ("x^log(y) * z", r"x^{\log ( y )} \cdot z"),
        ("abs(x^2)", r"\mathrm{abs} ( x^{2} )"),
        ("1e-3^x", r"{1\times10^{-3}}^{x}"),
        ("`GDP (%)` * 产量", r"\textit{GDP (\%)} \cdot \textit{产量}"),
    ],
)
def test_an_expression(source, expected):
    assert expression(source) == expected


@pytest.mark.parametrize(
    ("name", "needs"), [("café", "{booktabs}"), ("产量", "XeLaTeX"), ("цена", "character")]
)
def test_the_first_line_says_what_is_needed(name, needs):
    assert latex(value(f"table({name} = {{1}})"), 6).splitlines()[0].endswith(needs)


@given(st.text(alphabet="\\{}$&#%_^~`[]*\n\r\x00 inputé", max_size=30))
def test_text_is_never_a_command(text):
    row = latex(value("table(a = {t}, b = {t})", t=text), 6).splitlines()[5]
    cells = re.sub(r"\\text(backslash|ascii\w+)\{\}|\\[#$%&_{}]|\{[\[*]\}", "", row)
    assert re.fullmatch(r"[\w \]]* & [\w \]]* \\\\", cells) and "_" not in cells


def test_latex_is_not_escaped_twice(tmp_path):
    with pytest.raises(fz.Error, match="LaTeX already"):
        fz.Session(files=tmp_path).run('save(latex(table(x = {1})), "t.tex")')
