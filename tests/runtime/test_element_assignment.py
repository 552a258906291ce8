"""Setting and joining elements, against a model in plain Python in which every step copies."""

import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fuzzylang as fz
from fuzzylang.values import indexing, list_draft, lists

KINDS = {"number": "{}", "interval": "[{0}, {0} + 1]", "fuzzy": "tri({0}, {0} + 1, {0} + 3)"}
LISTS = ["x", "y", "r.a", "s.a", "d.a", "e.a"]
PRELUDE = """
function changed(list, k, value); list[k] = value; return list; end
function longer(list, value); list = join(list, value); return list; end
function keeper(list); get() = list; return get; end
at(list, k) = list[k]
through(list, k) = at(list, len(list) - len(list) + k)
same(list) = list
function shadow(value); x[1] = value; return x; end
x = {made(k) for k in 1:4}; y = x; r = record(a = x, n = 0); s = r; d = table(a = x, b = x); e = d
kept = keeper(x); seen = {0}
"""
names, places, numbers = st.sampled_from(LISTS), st.integers(1, 4), st.integers(10, 99)
free = st.sampled_from(LISTS[:4])  # A column keeps its length.
STEPS = st.one_of(
    st.tuples(st.just("set"), names, places, numbers),
    st.tuples(st.just("set two"), names, places, places, numbers),
    st.tuples(st.just("move"), names, places, names, places),
    st.tuples(st.sampled_from(["join", "join list"]), free, free, numbers),
    st.tuples(st.just("join itself"), free),
    st.tuples(st.just("copy"), free, names, st.sampled_from(["{}", "same({})", "{}[1:len({})]"])),
    st.tuples(st.just("copy whole"), st.sampled_from(["rs", "sr", "de", "ed"])),
    st.tuples(st.just("changed"), free, names, places, numbers),
    st.tuples(st.just("longer"), free, names, numbers),
    st.tuples(st.sampled_from(["keep", "loop", "window"]), names),
    st.tuples(st.just("shadow"), free, numbers),
    st.tuples(st.just("look"), names, places, st.sampled_from(["{}[{}]", "through({}, {})"])),
    st.tuples(st.just("row"), st.sampled_from("de"), places),
    st.tuples(st.just("count")),
)


def performed(step, model):
    """The statement for a step, which is also done to the model."""

    def put(name, place, number):
        model[name] = (*model[name][: place - 1], number, *model[name][place:])

    match step:
        case "set", name, place, number:
            put(name, place, number)
            return f"{name}[{place}] = made({number})"
        case "bump", name, place:
            put(name, place, model[name][place - 1] + 1)
            return f"{name}[{place}] = {name}[{place}] + 1"
        case "set two", name, first, second, number:
            put(name, first, number)
            put(name, second, -number)
            return f"{name}[{{{first}, {second}}}] = made({{{number}, -{number}}})"
        case "move", name, place, other, source:
            put(name, place, model[other][source - 1])
            return f"{name}[{place}] = {other}[{source}]"
        case ("join" | "join list") as how, name, other, number:
            model[name] = (*model[other], number)
            return f"{name} = join({other}, made({number if how == 'join' else {number}}))"
        case "join itself", name:
            model[name] = model[name] * 2
            return f"{name} = join({name}, {name})"
        case "copy", name, other, way:
            model[name] = model[other]
            return f"{name} = {way.format(other, other)}"
        case "copy whole", pair:
            model[f"{pair[0]}.a"] = model[f"{pair[1]}.a"]
            return f"{pair[0]} = {pair[1]}"
        case "changed", name, other, place, number:
            model[name] = model[other]
            put(name, place, number)
            return f"{name} = changed({other}, {place}, made({number}))"
        case "longer", name, other, number:
            model[name] = (*model[other], number)
            return f"{name} = longer({other}, made({number}))"
        case "keep", name:
            model["kept()"] = model[name]
            return f"kept = keeper({name})"
        case "loop", name:
            model["seen"] += model[name]
            put(name, 4, model[name][-1])
            return f"for each in {name}; {name}[4] = each; seen = join(seen, lo(each)); end"
        case "window", name:
            model["seen"] += (model[name][-1], model[name][1])
            return f"seen = join(seen, lo({name}[{{len({name}), 2}}]))"
        case "shadow", name, number:
            model[name] = (number, *model["x"][1:])
            return f"{name} = shadow(made({number}))"
        case "look", name, place, way:
            model["seen"] += (model[name][place - 1],)
            return f"seen = join(seen, lo({way.format(name, place)}))"
        case "row", table, place:
            model["seen"] += (model[f"{table}.a"][place - 1], place)
            return f"seen = join(seen, lo({table}[{place}].a), lo({table}[{place}].b))"
    return "r.n = r.n + 1"


def assert_agrees(session, model):
    assert {name: tuple(session.run(f"lo({name})")) for name in model} == model


@settings(max_examples=150)
@given(
    st.sampled_from(list(KINDS)),
    st.lists(st.tuples(st.lists(STEPS, min_size=1, max_size=6), st.booleans()), min_size=1, max_size=3),
    st.sampled_from([2, 1024]),
)
def test_no_change_shows_through_another_name(kind, loops, fewest_changes):
    session = fz.Session()
    session.run(f"made(k) = {KINDS[kind].format('k')}{PRELUDE}")
    model = dict.fromkeys([*LISTS, "kept()", "d.b", "e.b"], (1, 2, 3, 4)) | {"seen": (0,)}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(list_draft, "_FEWEST_CHANGES", fewest_changes)
        for drawn, fails in loops:
            # Each list is in the middle of being changed when the drawn steps meet it.
            steps = [
                *(("bump", name, 1) for name in LISTS),
                *drawn,
                *(("bump", name, 2) for name in LISTS),
            ]
            after, taken_out = dict(model), session["r"].a
            body = [performed(step, after) for step in steps * 2][: len(steps)]
            if max(map(len, after.values())) > 300:
                return
            loop = f"for turn in 1:2; {'; '.join(body)}; assert turn < {2 if fails else 3}; end"
            if fails:
                with pytest.raises(fz.Error, match="assertion failed"):
                    session.run(loop)
            else:
                session.run(loop)
            assert tuple(fz.evaluate("lo(a)", a=taken_out)) == model["r.a"]
            model = model if fails else after
            assert_agrees(session, model)


def test_an_embedders_arrays_stay_as_they_were():
    given_array, given_intervals, session = np.zeros(5), fz.interval(np.zeros(5), np.ones(5)), fz.Session()
    session.assign("x", given_array)
    session["w"] = given_intervals
    session.run("x[1] = 7")
    taken = session.variables["x"]
    session.run("for k in 1:5; x[k] = k; w[k] = [k, 9]; end")
    assert (given_array.tolist(), taken.tolist()) == ([0] * 5, [7, 0, 0, 0, 0])
    assert (given_intervals.lo.tolist(), session["w"].lo.tolist()) == ([0] * 5, [1, 2, 3, 4, 5])


def test_stacking_shows_through_no_other_name():
    source = """d = table(a = {0}); first = d; r = record(d = d)
        for k in 1:4; d = stack(d, record(a = k)); r.d = stack(r.d, d[k]); if k == 2; e = d; s = r; end; end
        join(first.a, e.a, d.a, s.d.a, r.d.a)"""
    assert fz.evaluate(source).tolist() == [0, *range(3), *range(5), 0, 0, 1, 0, *range(4)]


def test_a_model_keeps_what_it_was_fitted_with():
    session = fz.Session()
    session.run("""
        x = {1, 2, 3, 5}; y = 6 * x; w = {1, 1}
        scaled(a) = a * w[2]
        for k in 2:4
          w[2] = k
          if k == 3; m = regress y ~ scaled(x) using ols; end
        end""")
    assert session.run("m.coef[2]") == pytest.approx(2)
    assert session.run("predict(m, table(x = {10}))[1]") == pytest.approx(60)


def test_a_function_that_outlives_its_list_gives_it_whole():
    get = fz.evaluate("function make(); x = {1, 2}; x[2] = 5; get() = x; return get; end; make()")
    assert pickle.loads(pickle.dumps(get))().tolist() == get().tolist() == [1, 5]


@pytest.mark.parametrize(
    ("start", "step"),
    [
        ("x = repeat(0, n)", "x[k] = x[k - 1] / len(x) + last(x) + mean(x[(k - 1):k])"),
        ("x = repeat(0, n)", "x[k] = k > 5"),
        ("x = repeat(missing, n)", "x[k] = text(k)"),
        ("x = repeat(missing, n)", "x[k] = k > 5"),
        ("x = repeat(0, n)", "x[k] = ifelse(k > 5, tri(1, 2, k), k)"),
        ("x = repeat(record(a = 1), n)", "x[k].a = k"),
        ("d = table(a = 1:n, b = 1:n)", "d.a[k] = d.b[k] + d[k - 1].a; d.b[k] = len(d)"),
        ("r = record(a = {}, count = 0)", "r.a = join(r.a, k); r.count = len(r.a)"),
        ("d = table()", "d = stack(d, record(a = k, b = text(k))); d.a[len(d)] = d[len(d)].a"),
        ("x = {}", "x = join(x, {[1, k]})"),
    ],
)
def test_a_loop_makes_few_copies(start, step, monkeypatch):
    count, copied = 3000, []
    for owner, name in (list_draft, "_with_changes"), (lists, "concatenate"), (indexing, "_with_elements"):
        whole = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given, f=whole: copied.append(f(*given)) or copied[-1])
    fz.evaluate(f"last(x) = x[len(x)]; {start}; for k in 2:n; {step}; end", n=count)
    assert count / 2 < sum(map(len, copied)) < 20 * count


@pytest.mark.parametrize("index", ["0", "-1", "4", "1.5", "1e19", "1e300", "missing"])
@pytest.mark.parametrize("step", ["x[K]", "x[1] = 2; x[K]", "x[1] = 2; x[K] = 3", "d.a[1] = 2; d.a[K] = 3"])
def test_a_bad_index_is_refused(index, step):
    with pytest.raises(fz.Error, match="index"):
        fz.evaluate(f"x = 1:3; d = table(a = x); if true; {step.replace('K', index)}; end")


def test_joining_keeps_the_size_limit():
    session = fz.Session(limits=fz.Limits(elements=50))
    with pytest.raises(fz.Error, match="51 elements"):
        session.run("x = {1}; for k in 1:50; x = join(x, k); end")
    assert len(session["x"]) == 1
