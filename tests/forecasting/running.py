"""Forecasts through the language, and the published series."""

import warnings

import numpy as np

import fuzzylang as fz

METHODS = ["auto", "naive", "drift", "gm", "ngm", "dgm", "ndgm", "verhulst", "ngbm", "fgm", "fts"]

# Song and Chissom 1993.
ENROLMENTS = [13055, 13563, 13867, 14696, 15460, 15311, 15603, 15861, 16807, 16919, 16388]
ENROLMENTS += [15433, 15497, 15145, 15163, 15984, 16859, 18150, 18970, 19328, 19337, 18876]
# Wang, Zha, Wang and Xiong 2020, Table 2.
CARGO_LO = [193.642, 167.682, 198.086, 210.038, 266.088, 298.678, 340.386, 398.774, 399.002, 466.213, 500.119]
CARGO_HI = [199.782, 174.318, 206.114, 228.046, 287.312, 314.722, 358.414, 404.826, 407.028, 486.815, 524.757]


def quietly(source, **variables):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", fz.FuzzylangWarning)
        return fz.evaluate(source, **variables)


def forecast(x, method="auto", steps=1, **variables):
    x = np.array(x, dtype=float) if isinstance(x, list) else x
    return quietly(f"forecast x ahead {steps} with {method}", x=x, **variables)


def by_group(collection, method="auto", steps=1):
    groups = np.repeat(np.arange(len(collection)), [len(each) for each in collection])
    return quietly(f"forecast x by g ahead {steps} with {method}", x=np.concatenate(collection), g=groups)


def growing(seed, count):
    return 100 * np.exp(np.random.default_rng(seed).normal(0.05, 0.04, count).cumsum())
