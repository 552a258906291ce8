"""`load` against `numpy.loadtxt`. For an untidy file, the peer reads the clean file of the same numbers."""

import warnings
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import fuzzylang as fz
from tests.benchmarks.harness import Benchmark, Contest

ROWS = 1_000_000


def as_it_is(clean):
    return clean.encode()


def untidy(clean):
    rows = clean.replace(",", " ; ").replace(".", ",").replace("\n", "\r\n")
    return f"表1 试验数据\r\n\r\n{rows}\r\n注：模拟数据\r\n".encode("gbk")


def with_intervals(clean):
    rows = (line.rpartition(",") for line in clean.splitlines()[1:])
    return ("range,x\n" + "".join(f'"[{ends.replace(",", ", ")}]",{x}\n' for ends, _, x in rows)).encode()


def contest(rewrite, generator):
    folder = TemporaryDirectory()  # It lasts as long as the functions below.
    numbers = generator.uniform(0, 1000, (ROWS, 3))
    numbers[:, :2].sort(axis=1)
    clean = "lo,hi,x\n" + "".join(f"{lo:.4f},{hi:.4f},{x:.4f}\n" for lo, hi, x in numbers.tolist())
    Path(folder.name, "clean.csv").write_bytes(clean.encode())
    Path(folder.name, "ours.csv").write_bytes(rewrite(clean))

    def ours():
        with warnings.catch_warnings(action="ignore", category=fz.FuzzylangWarning):
            return fz.Session(files=folder.name).run('load("ours.csv")')

    def agree(table, expected):
        ends = table["range"].support if "range" in table else (table["lo"], table["hi"])
        return np.array_equal(np.column_stack([*ends, table["x"]]), expected)

    return Contest(ours, lambda: np.loadtxt(Path(folder.name, "clean.csv"), delimiter=",", skiprows=1), agree)


BENCHMARKS = [
    Benchmark("`load`, a clean CSV of a million rows", "numpy.loadtxt", 0.5, partial(contest, as_it_is)),
    Benchmark(
        "`load`, the same in GBK, with a title and decimal commas",
        "numpy.loadtxt",
        0.1,
        partial(contest, untidy),
    ),
    Benchmark(
        "`load`, the same with a column of intervals", "numpy.loadtxt", 0.1, partial(contest, with_intervals)
    ),
]
