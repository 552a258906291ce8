from base64 import b64decode
from html.parser import HTMLParser

from hypothesis import given
from hypothesis import strategies as st

from fuzzylang.display.html import fragment, page
from fuzzylang.errors import Error, Source, Span
from fuzzylang.values.report import Equation, Fact, Facts, Name, Note, TitledTable
from fuzzylang.values.table import Table
from tests.display.showing import emitted, reporting, value


class Parsed(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    @property
    def outline(self):
        return [(tag, list(attributes)) for tag, attributes in self.tags]


def everything(text):
    """A page with this text in each of the 14 places that can hold it."""
    table = Table({text: value("{t}", t=text)})
    facts = Facts(text, (Fact(text, text, text),))
    report = reporting(text, (Equation((Name(text),)), facts, TitledTable("", table), Note(text)), (text,))
    return page(text, [fragment(each, 6) for each in (report, emitted("print(t)", t=text), Error(text))])


@given(
    st.lists(st.sampled_from(["<script>", "</pre>", "</title>", "<!--", "&lt;", '"', "'", "{0}"]), min_size=1)
)
def test_text_stays_text(pieces):
    text = "(" + "".join(pieces) + ")"
    parsed = Parsed(everything(text))
    assert parsed.outline == Parsed(everything("x")).outline
    assert parsed.text.count(text) == 14


def test_a_page_holds_everything_in_order_and_needs_no_other_file():
    model = value('regress y ~ x from load("data/tanaka.csv")')
    picture = emitted("plot(tri(1, 2, 3), title = t)", t='"><b>')
    source = page("study.fz", [fragment(each, 6) for each in (emitted('print("first")'), model, picture)])
    assert source.index("first") < source.index("Coefficients") < source.index("<img")
    tags = Parsed(source).tags
    (image,) = [attributes for _, attributes in tags if {"src", "href"} & set(attributes)]
    assert image["alt"] == '"><b>'
    assert b64decode(image["src"].removeprefix("data:image/png;base64,")).startswith(b"\x89PNG")
    assert source.count(".fz pre") == 1


def test_an_error_shows_its_place_and_hint():
    error = Error("no `sandy`", "try `sand`", Span(Source("1\nx + sandy", "soil.fz"), 6, 11))
    assert Parsed(fragment(error, 6)).text.endswith("error: no sandysoil.fz:2:5 sandytry sand")


def test_a_long_table_shows_its_ends():
    parsed = Parsed(fragment(value("table(x = 1:100000)"), 6))
    assert [tag for tag, _ in parsed.tags].count("td") == 21
    assert parsed.text.endswith("100,000 rows, 1 column")
