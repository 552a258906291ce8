"""A draft, against changing the list at once: the same kinds, shapes and numbers, whatever is put in."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.display.json_output import to_json
from fuzzylang.values import drafts, indexing, lists, relational
from fuzzylang.values.record import Record
from fuzzylang.values.table import Table

SINGLES = [
    fz.evaluate(text)
    for text in (
        *(
            "1",
            "2.5",
            "missing",
            "true",
            "false",
            '"a"',
            "record(a = 1)",
            "[1, 2]",
            "grey(1, 3)",
            "[1, 3] < 2",
        ),
        *("tri(1, 2, 4)", 'fuzzy(5; 1, shape = "quadratic")', "fuzzy(3; 0)", "tri(1, 2, 4) * tri(2, 3, 4)"),
        "ifn(6; 1; 2)",
    )
]


def essence(fields):
    """A number with no spread takes the name of any shape that its neighbours have."""
    return {**fields, "shape": None} if fields.get("core") == fields.get("support") else fields


def shown(work, *arguments):
    """All that a program could see of the result."""
    try:
        value = drafts.settled(work(*arguments))
    except fz.Error as error:
        return error.message
    return type(value), getattr(value, "dtype", None), json.loads(to_json(value), object_hook=essence)


def listed(items):
    try:
        return lists.make_list(items)
    except fz.Error:
        return lists.make_list(items[:1])


@settings(max_examples=200)
@given(st.data())
def test_a_draft_reads_as_the_changed_list(data):
    singles = st.sampled_from(data.draw(st.lists(st.sampled_from(SINGLES), min_size=1, max_size=3)))
    values = singles | st.lists(singles, max_size=2).map(listed)
    draft = whole = listed(data.draw(st.lists(singles, min_size=1, max_size=4)))
    for _ in range(data.draw(st.integers(1, 8))):
        indices = st.integers(1, len(whole)).map(float)
        keys = indices | st.lists(indices, max_size=2).map(lists.make_list)
        key, value = data.draw(st.none() | keys), data.draw(values)
        try:
            after = (
                lists.concatenate([whole, value]) if key is None else indexing.with_part(whole, [key], value)
            )
        except fz.Error as error:
            if key is None:
                assert drafts.joined(draft, value) is None
            else:
                assert shown(drafts.with_part, draft, [key], value) == error.message
            continue
        if key is not None:
            draft = drafts.with_part(draft, [key], value)
        else:
            draft = drafts.joined(draft, value) or lists.concatenate([drafts.settled(draft), value])
        whole, read = after, data.draw(keys)
        assert len(draft) == len(whole)
        assert shown(drafts.part_of, draft, read) == shown(indexing.part_of, whole, read)
    assert shown(drafts.settled, draft) == shown(drafts.settled, whole)


@settings(max_examples=150)
@given(st.data())
def test_a_draft_reads_as_the_stacked_table(data):
    singles = st.sampled_from(data.draw(st.lists(st.sampled_from(SINGLES), min_size=1, max_size=3)))
    records = st.fixed_dictionaries({"a": singles, "b": st.integers(0, 9).map(float)}).map(Record)
    parts = records | records.map(relational.from_columns) | st.just(Record({"b": 1.0, "c": 2.0}))
    draft = whole = Table({"b": lists.as_list(0.0), "a": lists.as_list(data.draw(singles))})
    for part in data.draw(st.lists(parts, max_size=6)):
        grown = drafts.stacked(draft, part)
        try:
            whole = relational.stack([whole, part])
        except fz.Error:
            assert grown is None
            continue
        draft = grown or relational.stack([drafts.settled(draft), part])
        key = data.draw(
            st.sampled_from([1.0, len(whole) + 0.0, 9.0, lists.make_list([len(whole) + 0.0]), "b"])
        )
        assert len(draft) == len(whole)
        assert shown(drafts.part_of, draft, key) == shown(indexing.part_of, whole, key)
    assert shown(drafts.settled, draft) == shown(drafts.settled, whole)
