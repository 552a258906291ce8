"""Measures the speed table: `python -m tests.benchmarks [--seed N] [MODULE ...]`."""

import argparse
import importlib
import pkgutil
import secrets
from pathlib import Path

import numpy as np

from tests.benchmarks.harness import duration, measure


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("modules", nargs="*")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    arguments = parser.parse_args()
    modules = [each.name for each in pkgutil.iter_modules([str(Path(__file__).parent)])]
    print(f"Seed {arguments.seed}. The ratio is the peer's time over ours.\n")
    print("| Work | Peer | Ours | The peer | Ratio | Target | Peak memory | Verdict |")
    print("|---|---|--:|--:|--:|--:|--:|---|")
    all_met = True
    for name in arguments.modules or [each for each in modules if each != "__main__"]:
        for benchmark in getattr(importlib.import_module(f"tests.benchmarks.{name}"), "BENCHMARKS", ()):
            result = measure(benchmark.prepare(np.random.default_rng(arguments.seed)))
            ratio = result.peer / result.ours
            verdict = (
                "answers differ" if not result.agree else "met" if ratio >= benchmark.target else "missed"
            )
            all_met &= verdict == "met"
            cells = [benchmark.work, benchmark.peer, duration(result.ours), duration(result.peer)]
            cells += [f"{ratio:,.2f}", f"{benchmark.target:g}", f"{result.peak_bytes / 1e6:,.1f} MB", verdict]
            print("| " + " | ".join(cells) + " |", flush=True)
    return 0 if all_met else 1


raise SystemExit(main())
