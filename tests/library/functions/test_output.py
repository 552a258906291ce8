import pytest

import fuzzylang as fz


def test_text_joins_with_nothing_between():
    assert fz.evaluate('text("run-", 3, ": ", [1, 2], missing, true)') == "run-3: [1, 2]missingtrue"


def test_text_keeps_a_long_list_whole():
    assert fz.evaluate("text(1:100)").count(",") == 99


def test_text_heeds_the_size_limit():
    with pytest.raises(fz.Error, match="limit is 1,000"):
        fz.Session(limits=fz.Limits(elements=1000)).run("text(1:900)")


def test_digits_change_what_is_shown_and_not_the_value(capsys):
    session = fz.Session()
    assert session.run('digits(3)\nprint("pi:", pi, latex(pi))\npi') == 3.141592653589793
    assert capsys.readouterr().out == "pi: 3.14 $3.14$\n"
    assert fz.evaluate("text(pi)") == "3.14159"


@pytest.mark.parametrize("n", ["0", "18", "2.5"])
def test_digits_out_of_range(n):
    with pytest.raises(fz.Error, match="whole number"):
        fz.evaluate(f"digits({n})")
