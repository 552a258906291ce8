"""Start-up, a compiled expression on numbers, and a loop."""

import compileall
import subprocess
import sys
from pathlib import Path

import simpleeval

import fuzzylang as fz
from tests.benchmarks.harness import Benchmark, Contest

FORMULA = "a * b + c / d"
STEPS = 1_000_000


def start_up(_):
    compileall.compile_dir(Path(fz.__file__).parent, quiet=1)  # as an install does

    def process(*words):
        return lambda: subprocess.run(words, capture_output=True, text=True, check=True).stdout

    command = Path(sys.executable).with_name("fuzzylang")
    return Contest(
        process(command, "eval", "1 + 1"),
        process(sys.executable, "-c", "import numpy, lark"),
        lambda ours, _: ours == "2\n",
    )


def compiled(random):
    values = dict(zip("abcd", random.uniform(1, 9, 4).tolist(), strict=True))
    ours, peer = fz.compile(FORMULA), simpleeval.SimpleEval(names=values)
    parsed = peer.parse(FORMULA)
    return Contest(lambda: ours(**values), lambda: peer.eval(FORMULA, parsed), lambda a, b: a == b)


def loop(random):
    rate = random.uniform(0.1, 0.9)

    def in_python():
        total = 0.0
        for k in range(1, STEPS + 1):
            total = total * rate + k
        return total

    source = f"total = 0\nfor k in 1:{STEPS}\n total = total * rate + k\nend\ntotal"
    return Contest(lambda: fz.evaluate(source, rate=rate), in_python, lambda a, b: a == b)


BENCHMARKS = [
    Benchmark('`fuzzylang eval "1 + 1"`, whole process', "importing numpy and lark", 0.5, start_up),
    Benchmark(f"compiled `{FORMULA}`, numbers", "simpleeval, parsed", 1, compiled),
    Benchmark("a loop of a million scalar steps", "a Python function", 0.1, loop),
]
