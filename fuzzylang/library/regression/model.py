"""A fitted regression model."""

from functools import cached_property
from typing import Any, NamedTuple

from fuzzylang.errors import Error
from fuzzylang.library.regression.regression import Regression
from fuzzylang.regression.problem import Fit
from fuzzylang.values import lists
from fuzzylang.values.arrays import Mask, Objects
from fuzzylang.values.kinds import Value, describe
from fuzzylang.values.lists import List
from fuzzylang.values.record import Record
from fuzzylang.values.relational import from_columns
from fuzzylang.values.report import Report
from fuzzylang.values.result import Result
from fuzzylang.values.table import Table

_FIELDS = ("terms", "coef", "observed", "fitted", "objective", "metrics", "n", "method", "warnings")


class Selection(NamedTuple):
    """Which rows of the user's table a model is about."""

    observed: List  # in the kept rows
    kept: Mask  # by `where`
    used: Mask  # kept, and with no missing value


class Model(Result):
    """Some methods add fields of their own, such as `history` and `bound`."""

    kind = "model"

    def __init__(
        self,
        regression: Regression,
        selection: Selection,
        fit: Fit,
        estimates: List | None,
        warnings: tuple[str, ...],
    ) -> None:
        """`estimates` may be left until they are first needed."""
        self.regression = regression
        self.selection = selection
        self.fit = fit
        self._estimates = estimates
        self.warnings = lists.objects(warnings)

    @property
    def field_names(self) -> tuple[str, ...]:
        return (*_FIELDS, *self.fit.extras)

    def __getattr__(self, name: str) -> Any:
        if name == "fit" or name not in self.fit.extras:
            raise AttributeError(name)
        return self.fit.extras[name]

    @property
    def terms(self) -> Objects:
        return lists.objects(self.regression.coefficient_names)

    @property
    def coef(self) -> Value:
        return self.fit.coef

    @property
    def objective(self) -> float:
        return float(self.fit.objective)

    @property
    def observed(self) -> List:
        return self.selection.observed

    @cached_property
    def estimates(self) -> List:
        """The fitted values of the used rows alone."""
        return self.regression.fitted(self.fit) if self._estimates is None else self._estimates

    @cached_property
    def fitted(self) -> List:
        return lists.scatter(self.estimates, self.selection.used[self.selection.kept])

    @cached_property
    def metrics(self) -> Record:
        from fuzzylang.regression.metrics import regression_metrics

        return Record(regression_metrics(self.regression.response, self.estimates))

    @property
    def n(self) -> float:
        return float(lists.length(self.regression.response))

    @property
    def method(self) -> str:
        specification = self.regression.specification
        return specification.method.with_options(specification.options)

    @property
    def labels(self) -> Record:
        return Record({"value": self.regression.specification.response_name})

    def predict(self, rows: object) -> List:
        """The model's values on new rows: a table, a data frame or a mapping of columns."""
        from fuzzylang.values.conversion import from_python

        table = from_python(rows)
        if isinstance(table, Record):
            table = from_columns(table)
        if not isinstance(table, Table):
            raise Error(
                f"a model predicts from a table, not from {describe(table)}", "write `table(x = {1, 2})`"
            )
        return self.regression.predict(self.fit, table)

    def report(self) -> Report:
        from fuzzylang.library.regression.report import model_report

        return model_report(self)

    def stored(self) -> Record:
        from fuzzylang.library.regression.storing import stored_model

        return stored_model(self)

    @classmethod
    def restore(cls, stored: Record) -> "Model":
        from fuzzylang.library.regression.storing import restored_model

        return restored_model(stored)
