"""Times every built-in, t-norm and method at three sizes: `python -m tests.benchmarks.sweep [WORD ...]`.

Words select the programs that contain one of them, or a whole part by its name. Each program runs as from
Python (not printed), as in the REPL (printed) and as a script with `--json` (checked, and written whole).
Times are CPU times. Growth is the cost at the largest size over that at a tenth of it. The longest gap
between two looks at the clock bounds the wait for the time limit, and for Ctrl-C.
"""

import gc
import os
import re
import sys
import tempfile
import time
import warnings
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch

import fuzzylang as fz
from fuzzylang.cli.terminal import Terminal
from fuzzylang.control import TRUSTED_LIMITS
from fuzzylang.errors import Source
from fuzzylang.library.registry import REGISTRY
from tests.benchmarks.harness import duration, peak_memory

MOST_GROWTH, LONGEST_GAP = 12, 0.5
# Below these, the ratio of two measurements is noise.
NOTICEABLE_SECONDS, NOTICEABLE_BYTES = 0.05, 1e6
INTERFACES = ("Python", "REPL", "script")
LIMITS = TRUSTED_LIMITS._replace(seconds=60)

DATA = """
x = uniform(n, 1, 9); z = uniform(n, 1, 9); s = uniform(n, 0.1, 0.9); y = 2 + 3 * x - z + normal(n, 0, 1)
I = x ± s; J = z ± s^2; G = grey(x, x + s); F = fuzzy(x; s); H = fuzzy(z; s, s^2); N = ifn(x; s / 2; s)
Y = fuzzy(y; 1 + s); W = y ± (1 + s); V = ifn(y; 1 + s; 2 + s)
t = 1:n; series = 100 + cumsum(normal(n, 0.2, 0.5))
key = ceil(t / 10); growth = 9 * 1.1^mod(t - 1, 10) + s
day = {"2020-01-31", "2021-06-15", "2022-12-01"}[1 + mod(t, 3)]
d = table(t = t, key = key, day = day, x = x, z = z, I = I, J = J, F = F)
"""
OF_EACH_KIND = """sum mean cumsum diff lag sort order head tail min max hull len ismissing kind
    abs sqrt exp log log10 sin cos lo hi center radius width support core centroid expected"""
OF_TWO = "D1 D2 D3 hausdorff hull contains close min max"
OF_A_LEVEL = "cut betacut membership nonmembership hesitation"
TNORMS = "min drastic product lukasiewicz yager(2) hamacher(3) frank(2)"
FUZZY_METHODS = "D1 D2 D3 cutls anneal tanaka flar diamond"
SEARCHING_METHODS, SEARCHING_FORECASTS = ("D1", "D2", "D3", "anneal"), ("fgm", "ngbm")
FIFTY_TERMS = " + ".join(f"sin({k} * x)" for k in range(1, 49)) + " + x + z"


class Part(NamedTuple):
    name: str
    small: int
    large: int  # the third size is ten times this
    programs: list  # what stands before `|` is not timed
    at_all_sizes: tuple = INTERFACES  # the others run only at the small size


def regression(method, terms=None):
    response = "Y" if method in FUZZY_METHODS.split() else "y" if method in ("ols", "lee_tanaka") else "W"
    return f"regress {response} ~ {terms or ('I + J' if response == 'W' else 'x + z')} using {method}"


BUILT_INS = [
    *(f"{name}({kind})" for name in OF_EACH_KIND.split() for kind in "xIFN"),
    *("median(x)", "median(I)"),
    *(f"{a} {symbol} {b}" for symbol in "+-*/" for a, b in ("xz", "IJ", "GG", "FH", "NN")),
    *(f"{name}(F, H)" for name in OF_TWO.split()),
    *("sum(N * N)", "cumsum(F * H)"),
    *(f"{name}(G)" for name in ("kernel", "diffusion", "whiten")),
    *(f"{name}(x)" for name in ("round", "floor", "ceil", "std", "text", "print")),
    *(f"{name}(N, 0.5)" for name in OF_A_LEVEL.split()),
    *("F^2", "I^3", "mod(x, z)", "spreads(N)", "greyness(G, [0, 10])", "approximate(F * H)"),
    *("possibility(F < H)", "necessity(F <= H)", "intersect(I, I + s)", "F == H", "ifelse(x > 5, F, H)"),
    *("interval(x, x + s)", "grey(x, x + s)", "tri(x - s, x, x + s)", "trap(x - s, x, x + s, x + 1)"),
    *("all(x > 0)", "any(x < 0)", "join(F, H)", "repeat(F[1], n)", "linspace(0, 1, n)", "F[x > 5]"),
    *("table(a = x, b = F)", "record(a = x)", "columns(d)", "stack(d, d)", "year(day)", "month(day)"),
    *("seed(1)", "uniform(n, 0, 1)", "normal(n, 0, 1)", "ttest(x, z)", "digits(6)", "help(cut)"),
    *("fuzzy(x; s)", "ifn(x; s; 1)", "d[order(d.x)]", 'merge(d, table(t = t, y = y), "t")'),
    *("score(y, x)", "score(W, I)", "score(Y, F)", "relational(x, table(z = z, s = s))"),
    *('plot(x, y, "p.png")', 'plot(I, J, "p.svg")', 'plot(N, "p.pdf")', "{k * k for k in x}"),
]
WRITING = [
    *("x", "day", "I", "F", "N", "(F * H)", "F < H", "d", "latex(d)"),
    *(f'save(d, "d.{suffix}")' for suffix in ("csv", "json", "xlsx")),
    *(f'save(d, "d.{suffix}") | load("d.{suffix}")' for suffix in ("csv", "json", "xlsx")),
]
SEARCHES = [
    *map(regression, SEARCHING_METHODS),
    *("regress V ~ N + z using D2", "regress Y ~ A * x^B - z fitting A, B"),
    *(f"forecast series ahead 5 with {method}" for method in SEARCHING_FORECASTS),
]
WIDE = [regression(method, FIFTY_TERMS) for method in REGISTRY.choices("regress")]
MODELS = [
    "g = {text(k) for k in mod(t, min(n / 10, 200))} | regress y ~ x + g using lee_tanaka",
    *(regression(method) for method in REGISTRY.choices("regress") if method not in SEARCHING_METHODS),
    *(
        f"m = {regression(method)} | {use}"
        for method in ("ols", "overlap", "flar")
        for use in ("predict(m, d)", "compare(a = m, b = m)", "crossvalidate(m)", "bootstrap(m, 20)")
    ),
    *(
        f"m = {regression('flar')} | {use}"
        for use in ('export(m, "m.lp")', 'plot(m, "p.png")', 'save(m, "m.json")')
    ),
]
FORECASTS = [
    *(
        f"forecast series ahead 5 with {method}"
        for method in REGISTRY.choices("forecast")
        if method not in SEARCHING_FORECASTS
    ),
    *(f"forecast growth along t by key with {method}" for method in REGISTRY.choices("forecast")),
    *(f"f = forecast series | {use}" for use in ("backtest(f)", 'plot(f, "p.png")', 'save(f, "f.json")')),
]
ARITHMETIC = [
    *(f"cut({work}, 0.5) under {tnorm}" for tnorm in TNORMS.split() for work in ("F * H", "sum(F)")),
    "f(a, b) = a * a - a * b | extend(f, I, J)",
]
EXTEND = ["f(a, b) = a * a - a * b | extend(f, F, H)"]
COSTLY = [f"regress Y ~ F + z using cutls under {tnorm}" for tnorm in ("drastic", "product")]
LOOPS = [
    'f(rows) = record(span = hull(rows.x)) | group(d, "key", f)',
    *("{F[k] for k in t}", "{round(k, 2) for k in x}", "LITERAL"),
]
STATEMENTS = [
    "a = F[1] | for k in 1:n; a = (a + a) / 2; end; a",
    *(f"for k in t; {step}; end" for step in ("x[k] = k", "F[k] = H[k]", "d.x[k] = k", "x = join(x, {k})")),
    "LINES",
]
PARTS = [
    Part("built-ins", 50, 50_000, BUILT_INS, ("Python", "REPL")),
    Part("scripted", 50, 2_000, BUILT_INS, ("script",)),  # smaller, since `--json` writes every row
    Part("writing", 50, 5_000, WRITING),
    Part("models", 50, 2_000, MODELS),
    Part("searches", 50, 1_000, SEARCHES),
    Part("wide", 110, 120, WIDE),
    Part("forecasts", 50, 2_000, FORECASTS),
    Part("t-norms", 50, 500, ARITHMETIC),
    Part("extend", 5, 50, EXTEND),
    Part("costly", 5, 5, COSTLY),
    Part("loops", 50, 5_000, LOOPS),
    Part("statements", 50, 1_000, STATEMENTS),
]


class Run(NamedTuple):
    seconds: float
    longest_gap: float


def program(work, size):
    if work == "LINES":
        return "\n".join(f"v{k + 1} = {f'v{k}' if k else 1} * 0.5 + sqrt({k})" for k in range(size))
    return "{" + ", ".join(f"{k}.5" for k in range(size)) + "}" if work == "LITERAL" else work


@cache
def data(size):
    session = fz.Session()
    session.run(f"n = {size}\n{DATA}")
    return session.variables


def runner(interface, case, size):
    before, _, work = case.rpartition(" | ")
    host = None if interface == "Python" else Terminal(as_json=interface == "script")
    session = fz.Session(".", LIMITS, host=host)
    for name, value in data(size).items():
        session.assign(name, value)
    session.run(before)
    source = program(work, size)

    def run():
        if interface != "script":
            return session.run(source)
        statements = session.parse(Source(source))
        return [*session.check(statements), *map(session.execute, statements)]

    return run


def timed(run):
    longest = 0.0

    def monotonic():
        nonlocal last, longest
        now = time.process_time()
        last, longest = now, max(longest, now - last)
        return time.monotonic()

    with (
        patch("fuzzylang.control.time", SimpleNamespace(monotonic=monotonic)),
        patch("fuzzylang.runtime.call_sites.monotonic", monotonic),
    ):
        started = last = time.process_time()
        run()
        monotonic()
    return Run(last - started, longest)


def quickest(interface, case, size):
    """Each run has a session of its own, since a model keeps what its report has computed."""
    runs = []
    while sum(each.seconds for each in runs) < 0.1 and len(runs) < (1 if " | " in case else 3):
        runs.append(timed(runner(interface, case, size)))
    return min(runs)


def measured(case, part):
    """The cells of one row. The last says what is worth a look."""
    cells, faults, gap = [], set(), 0.0
    runner("REPL", case, part.small)()  # so that no import is timed
    for interface in INTERFACES:
        cells.append(duration(quickest(interface, case, part.small).seconds))
        if interface in part.at_all_sizes:
            middle, most = (quickest(interface, case, size) for size in (part.large, 10 * part.large))
            growth = most.seconds / max(middle.seconds, 1e-6)
            cells[-1] += f", {duration(middle.seconds)}, {duration(most.seconds)} ({growth:.0f}×)"
            gap = max(gap, most.longest_gap)
            if most.seconds > NOTICEABLE_SECONDS and growth > MOST_GROWTH:
                faults.add("time")
    middle, most = (peak_memory(runner("Python", case, size)) for size in (part.large, 10 * part.large))
    if most > NOTICEABLE_BYTES and most > MOST_GROWTH * middle:
        faults.add("memory")
    if gap > LONGEST_GAP:
        faults.add("gap")
    return [*cells, f"{most / 1e6:,.1f} MB ({most / middle:.0f}×)", duration(gap), ", ".join(sorted(faults))]


def rows(words):
    for part in PARTS:
        for case in part.programs:
            name = case.replace(FIFTY_TERMS, "FIFTY_TERMS").replace("|", ";")
            if words and part.name not in words and not any(word in name for word in words):
                continue
            gc.collect()
            with Path(os.devnull).open("w", encoding="utf-8") as sink:
                try:
                    with redirect_stdout(sink), redirect_stderr(sink):
                        cells = measured(case, part)
                except fz.Error as error:
                    cells = [*[""] * 5, error.message]
            yield [f"`{name}`", f"{10 * part.large:,}", *cells]


def main(words):
    called = set(re.findall(r"(\w+)\(", " ".join(case for part in PARTS for case in part.programs)))
    assert called >= set(REGISTRY.builtins), set(REGISTRY.builtins) - called
    warnings.simplefilter("ignore", fz.FuzzylangWarning)
    print("| Program | Largest size | Python | REPL | Script | Peak memory | Longest gap | Look at |")
    print("|---|--:|---|---|---|--:|--:|---|")
    flagged = False
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for row in rows(words):
            flagged |= bool(row[-1])
            print(f"| {' | '.join(row)} |", flush=True)
    return int(flagged)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
