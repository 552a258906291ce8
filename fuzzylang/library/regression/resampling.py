"""Cross-validation and the bootstrap: a model fitted again to some of its rows."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from fuzzylang.control import BUDGET, check_size, checkpoint, collecting_warnings, warn
from fuzzylang.errors import Error, FuzzylangWarning, counted
from fuzzylang.library.regression.linear import LinearRegression
from fuzzylang.library.regression.model import Model
from fuzzylang.regression.columns import coefficient_parts
from fuzzylang.regression.metrics import regression_metrics
from fuzzylang.values import lists
from fuzzylang.values.arrays import Indices
from fuzzylang.values.record import Record
from fuzzylang.values.table import Table
from fuzzylang.values.uncertain import construct


def out_of_fold_metrics(model: Model, folds: int, seed: int) -> Record:
    regression, count = model.regression, int(model.n)
    if folds > count:
        raise Error(
            f"{counted(count, 'row')} cannot be split into {folds:,} folds",
            f"`folds = {count}` leaves out one row at a time",
        )
    order = _dealing_order(model, seed)
    held_out = [np.sort(order[fold::folds]) for fold in range(folds)]
    predictions = []
    with collecting_warnings() as warnings:
        for fold, rows in enumerate(held_out):
            try:
                with _one_step(fold, folds):
                    fit = regression.fit(np.delete(np.arange(count), rows), model.fit)
                    predictions.append(regression.fitted(fit, rows))
            except Error as error:
                raise Error(
                    f"in fold {fold + 1} of {folds}, {error.message}", error.hint, error.span
                ) from None
    _pass_on(warnings, "folds")
    observed = lists.take(regression.response, np.concatenate(held_out))
    return Record(regression_metrics(observed, lists.concatenate(predictions)))


def coefficient_intervals(model: Model, resamples: int, level: float, seed: int) -> Table:
    estimates = coefficient_parts(model.coef)
    count, terms = int(model.n), len(model.terms)
    check_size(resamples * terms * len(estimates), "the resampled coefficients")
    generator = np.random.default_rng(seed)
    draws = np.empty((resamples, terms, len(estimates)))
    done, failures = 0, []
    with collecting_warnings() as warnings:
        while done < resamples:
            try:
                with _one_step(done, resamples):
                    fit = model.regression.fit(np.sort(generator.integers(count, size=count)), model.fit)
            except Error as error:
                failures.append(error)
                if len(failures) > max(done, 20):
                    message = f"most resamples cannot be fitted; in the first, {failures[0].message}"
                    raise Error(message, "the bootstrap needs more rows for this many terms") from None
                continue
            parts = coefficient_parts(fit.coef)
            draws[done] = np.column_stack([parts[name] for name in estimates])
            done += 1
    _pass_on(warnings, "resamples")
    if failures:
        warn(
            f"{counted(len(failures), 'resample')} had to be drawn again; in the first, {failures[0].message}"
        )
    lo, hi = np.quantile(draws.reshape(resamples, -1), [(1 - level) / 2, (1 + level) / 2], axis=0)
    named_parts = {"part": np.tile(lists.objects(list(estimates)), terms)} if len(estimates) > 1 else {}
    return Table(
        {
            "term": np.repeat(model.terms, len(estimates)),
            **named_parts,
            "estimate": np.column_stack(list(estimates.values())).ravel(),
            "interval": lists.as_list(construct.interval(lo, hi)),
        }
    )


def _dealing_order(model: Model, seed: int) -> Indices:
    """The rows shuffled, with equal indicators together, so that each level is dealt to many folds."""
    order = np.random.default_rng(seed).permutation(int(model.n))
    if not isinstance(model.regression, LinearRegression):
        return order
    terms = model.regression.problem.design.terms
    indicators = [
        term[order] for term in terms if isinstance(term, np.ndarray) and np.isin(term, (0, 1)).all()
    ]
    return order[np.lexsort(indicators)] if indicators else order


@contextmanager
def _one_step(done: int, total: int) -> Iterator[None]:
    """Show the progress of the refits, in place of that within each."""
    checkpoint(done, total)
    budget = BUDGET.get()
    if budget is None or (progress := budget.progress) is None:
        yield
        return
    budget.progress = lambda part, whole: progress(done + part / whole, total)
    try:
        yield
    finally:
        budget.progress = progress


def _pass_on(warnings: list[FuzzylangWarning], noun: str) -> None:
    if warnings:
        first = warnings[0]
        warn(
            f"the {noun} gave {counted(len(warnings), 'warning')}; in the first, {first.message}", first.hint
        )
