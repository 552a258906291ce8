"""Times every built-in, t-norm and method at three sizes: `python -m tests.benchmarks.sweep [WORD ...]`.

Each runs as from Python (not printed), as in the REPL (printed) and as a script with `--json` (checked, and
written whole). Times are CPU times. Growth is the cost at the largest size over that at a tenth of it.
"""

import os
import re
import sys
import tempfile
import time
import warnings
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path

import fuzzylang as fz
from fuzzylang.cli.terminal import Terminal
from fuzzylang.control import TRUSTED_LIMITS
from fuzzylang.errors import Source
from fuzzylang.library.registry import REGISTRY
from tests.benchmarks.harness import duration, peak_memory

SMALL, MOST_GROWTH = 50, 12
# Below these, the ratio of two measurements is noise.
NOTICEABLE_SECONDS, NOTICEABLE_BYTES = 0.02, 1e6

DATA = """
x = uniform(n, 1, 9); z = uniform(n, 1, 9); s = uniform(n, 0.1, 0.9); y = 2 + 3 * x - z + normal(n, 0, 1)
I = x ± s; J = z ± s^2; G = grey(x, x + s); F = fuzzy(x; s); H = fuzzy(z; s, s^2); N = ifn(x; s / 2; s)
Y = fuzzy(y; 1 + s); W = y ± (1 + s); V = ifn(y; 1 + s; 2 + s)
t = 1:n; series = 100 + cumsum(normal(n, 0.2, 0.5)); key = ceil(t / 10); growth = 9 * 1.1^mod(t - 1, 10) + s
day = {"2020-01-31", "2021-06-15", "2022-12-01"}[1 + mod(t, 3)]
d = table(t = t, key = key, day = day, x = x, z = z, I = I, J = J, F = F)
"""
ONE_LIST = "sum mean median cumsum diff lag sort order head tail min max hull len ismissing kind"
EACH_KIND = "abs sqrt exp log log10 sin cos lo hi center radius width support core centroid expected"
FUZZY = "D1 D2 D3 cutls anneal tanaka flar diamond"


def regression(method):
    response = "Y" if method in FUZZY.split() else "y" if method in ("ols", "lee_tanaka") else "W"
    return f"regress {response} ~ {'I + J' if response == 'W' else 'x + z'} using {method}"


def wide(method):
    fit = regression(method).replace("x + z", "TERMS").replace("I + J", "TERMS")
    return fit.replace("TERMS", " + ".join(f"sin({k} * x)" for k in range(1, 49)) + " + x + z")


# The large size, and the programs. What stands before `|` is not timed.
CASES = [
    (
        50_000,
        [
            *(f"{name}({kind})" for name in f"{ONE_LIST} {EACH_KIND}".split() for kind in "xIFN"),
            *(f"{a} {symbol} {b}" for symbol in "+-*/" for a, b in ("xz", "IJ", "GG", "FH", "NN")),
            *(
                f"{name}(F, H)"
                for name in ["D1", "D2", "D3", "hausdorff", "hull", "contains", "close", "min", "max"]
            ),
            *(f"{name}(G)" for name in ("kernel", "diffusion", "whiten")),
            *(f"{name}(x)" for name in ("round", "floor", "ceil", "std", "text", "print")),
            *(f"{name}(N, 0.5)" for name in ["cut", "betacut", "membership", "nonmembership", "hesitation"]),
            *["F^2", "I^3", "mod(x, z)", "spreads(N)", "greyness(G, [0, 10])", "approximate(F * H)"],
            *[
                "possibility(F < H)",
                "necessity(F <= H)",
                "intersect(I, I + s)",
                "F == H",
                "ifelse(x > 5, F, H)",
            ],
            *["interval(x, x + s)", "grey(x, x + s)", "tri(x - s, x, x + s)", "trap(x - s, x, x + s, x + 1)"],
            *["all(x > 0)", "any(x < 0)", "join(F, H)", "repeat(F[1], n)", "linspace(0, 1, n)", "F[x > 5]"],
            *["table(a = x, b = F)", "record(a = x)", "columns(d)", "stack(d, d)", "year(day)", "month(day)"],
            *["seed(1)", "uniform(n, 0, 1)", "normal(n, 0, 1)", "ttest(x, z)", "digits(6)", "help(cut)"],
            *("fuzzy(x; s)", "ifn(x; s; 1)", "d[order(d.x)]", 'merge(d, table(t = t, y = y), "t")'),
            *("score(y, x)", "score(W, I)", "score(Y, F)", "relational(x, table(z = z, s = s))"),
            *('plot(x, y, "p.png")', 'plot(I, J, "p.svg")', 'plot(N, "p.pdf")', "{k * k for k in x}"),
            *(f'save(d, "d.{suffix}")' for suffix in ("csv", "json")),
            *(f'save(d, "d.{suffix}") | load("d.{suffix}")' for suffix in ("csv", "json")),
        ],
    ),
    (
        5_000,
        [
            'f(rows) = record(span = hull(rows.x)) | group(d, "key", f)',
            *('save(d, "d.xlsx")', 'save(d, "d.xlsx") | load("d.xlsx")', "latex(d)", "{F[k] for k in t}"),
            *(regression(method) for method in REGISTRY.choices("regress")),
            *(f"forecast series ahead 5 with {method}" for method in REGISTRY.choices("forecast")),
            *(f"forecast growth along t by key with {method}" for method in REGISTRY.choices("forecast")),
            "regress V ~ N + z using D2",
            "regress Y ~ A * x^B - z fitting A, B",
            *(
                f"m = {regression(method)} | {use}"
                for method in ("ols", "overlap", "flar")
                for use in ("predict(m, d)", "compare(a = m, b = m)", "crossvalidate(m)", "bootstrap(m, 20)")
            ),
            *(
                f"m = {regression('flar')} | {use}"
                for use in ('export(m, "m.lp")', 'plot(m, "p.png")', 'save(m, "m.json")')
            ),
            *(
                f"f = forecast series | {use}"
                for use in ("backtest(f)", 'plot(f, "p.png")', 'save(f, "f.json")')
            ),
        ],
    ),
    (
        500,
        [
            *(
                f"{work} under {tnorm}"
                for tnorm in (
                    "min",
                    "drastic",
                    "product",
                    "lukasiewicz",
                    "yager(2)",
                    "hamacher(3)",
                    "frank(2)",
                )
                for work in ("cut(F * H, 0.5)", "cut(sum(F), 0.5)")
            ),
            *(f"f(a, b) = a * a - a * b | extend(f, {operands})" for operands in ("I, J", "F, H")),
            *(wide(method) for method in REGISTRY.choices("regress") if method != "anneal"),
            "a = F[1] | for k in 1:n; a = (a + a) / 2; end; a",
            "for k in t; x[k] = k; end",
        ],
    ),
    (1_000, ["LINES"]),
    (5_000, ["LITERAL"]),
]


def program(work, size):
    if work == "LINES":
        return "\n".join(f"v{k + 1} = {f'v{k}' if k else 1} * 0.5 + sqrt({k})" for k in range(size))
    return "{" + ", ".join(f"{k}.5" for k in range(size)) + "}" if work == "LITERAL" else work


def runner(interface, case, size):
    before, _, work = case.rpartition(" | ")
    host = None if interface == "Python" else Terminal(as_json=interface == "script")
    session = fz.Session(".", TRUSTED_LIMITS, host=host)
    session.run(f"n = {size}\n{DATA}\n{before}")
    source = program(work, size)

    def run():
        if interface != "script":
            return session.run(source)
        statements = session.parse(Source(source))
        return [*session.check(statements), *map(session.execute, statements)]

    return run


def seconds(run):
    times = []
    while sum(times) < 0.2 and len(times) < 3:
        started = time.process_time()
        run()
        times.append(time.process_time() - started)
    return min(times)


def measured(case, large):
    """The cells of one row, and whether it grew too fast."""
    sizes, cells, too_fast = (max(SMALL, 120 * ("sin(48" in case)), large, 10 * large), [], False
    runner("REPL", case, sizes[0])()  # so that no import is timed
    for interface in ("Python", "REPL", "script"):
        small, middle, most = (seconds(runner(interface, case, size)) for size in sizes)
        too_fast |= most > NOTICEABLE_SECONDS and most > MOST_GROWTH * middle
        cells.append(f"{duration(small)}, {duration(middle)}, {duration(most)} ({most / middle:.0f}×)")
    middle, most = (peak_memory(runner("Python", case, size)) for size in sizes[1:])
    too_fast |= most > NOTICEABLE_BYTES and most > MOST_GROWTH * middle
    return [*cells, f"{most / 1e6:,.1f} MB ({most / middle:.0f}×)"], too_fast


def main(words):
    called = set(re.findall(r"(\w+)\(", " ".join(case for _, cases in CASES for case in cases)))
    assert called >= set(REGISTRY.builtins), set(REGISTRY.builtins) - called
    warnings.simplefilter("ignore", fz.FuzzylangWarning)
    print(
        "| Program | Largest size | Python | REPL | Script | Peak memory | |\n|---|--:|---|---|---|--:|---|"
    )
    flagged = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        Path(os.devnull).open("w", encoding="utf-8") as sink,
    ):
        for large, cases in CASES:
            for case in (each for each in cases if not words or any(word in each for word in words)):
                try:
                    with redirect_stdout(sink), redirect_stderr(sink):
                        cells, too_fast = measured(case, large)
                except fz.Error as error:
                    cells, too_fast = [error.message, "", "", ""], True
                flagged += too_fast
                name = re.sub(r"sin\(1 \* x\).*z", "50 terms", case.replace("|", ";"))
                print(
                    f"| `{name}` | {10 * large:,} | {' | '.join(cells)} | {'look' * too_fast} |", flush=True
                )
    return int(flagged > 0)


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
