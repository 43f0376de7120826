"""Estimators for scikit-learn. They call `learn` and `predict`, so `model_` can be exported, saved and shown."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self
from unicodedata import normalize

import pyarrow

import sqlrules
from sqlrules.commands.learn.options import SearchName
from sqlrules.errors import InputError, MissingExtraError, OptionError
from sqlrules.learning.model import read_model
from sqlrules.learning.rule_list import RuleList
from sqlrules.sources.columns import plain
from sqlrules.sources.objects import as_arrow
from sqlrules.sources.opened import Request

try:
    import numpy
    from numpy.typing import NDArray
    from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
    from sklearn.utils import check_array, check_consistent_length, column_or_1d
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as problem:
    raise MissingExtraError("sklearn", "sqlrules.sklearn") from problem

__all__ = ["RuleListClassifier", "ScorecardClassifier", "ScorecardRegressor"]


class _Rules(BaseEstimator):  # type: ignore[misc]
    """What the three share. Each parameter is the keyword of `sqlrules.learn` that has the same name."""

    model_: sqlrules.Result

    def __init__(
        self,
        *,
        max_rules: int | None = None,
        max_conditions: int | None = None,
        min_rows: int | None = None,
        categorical: Sequence[str] = (),
    ) -> None:
        self.max_rules = max_rules
        self.max_conditions = max_conditions
        self.min_rows = min_rows
        self.categorical = categorical

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """X may hold text, dates and missing values. The columns of an array are called x0, x1 and so on."""
        rows = self._table(X, reset=True)
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None.")
        target = _unused_name(str(getattr(y, "name", None) or "target"), rows)
        y = column_or_1d(check_array(y, dtype=None, ensure_2d=False, input_name="y"), warn=True)
        check_consistent_length(rows, y, sample_weight)
        weight, counted = None, y
        if sample_weight is not None:
            weights = column_or_1d(check_array(sample_weight, ensure_2d=False, input_name="sample_weight"))
            weight, counted = _unused_name("sample_weight", rows), y[weights != 0]
            rows = rows.append_column(weight, pyarrow.array(weights))
        if not len(counted):
            raise ValueError("Every sample weight is zero, so there is nothing to learn from.")
        values, keywords = self._target(target, y, counted)
        try:
            self.model_ = sqlrules.learn(
                rows.append_column(target, pyarrow.array(values)),
                target=target,
                weight=weight,
                **self._keywords() | keywords,
            )
        except (InputError, OptionError) as problem:
            raise ValueError(str(problem)) from problem
        return self

    def _target(self, name: str, y: NDArray[Any], counted: NDArray[Any]) -> tuple[NDArray[Any], dict[str, Any]]:
        """The target's column, and the keywords that go with it. `counted` leaves out the rows of no weight."""
        raise NotImplementedError

    def _keywords(self) -> dict[str, Any]:
        # A grid of parameters often holds NumPy's numbers.
        given = self.get_params().items()
        return {name: value.item() if isinstance(value, numpy.generic) else value for name, value in given}

    def _table(self, X: Any, reset: bool) -> Any:
        if not hasattr(X, "columns") or 0 in X.shape:
            # NumPy would make text of all the numbers in a list that also holds text.
            X = check_array(X, dtype=object if isinstance(X, list) else None, ensure_all_finite=False)
        validate_data(self, X, reset=reset, skip_check_array=True)
        table = pyarrow.table(as_arrow(X.reset_index(drop=True) if hasattr(X, "reset_index") else X, Request()))
        names = getattr(self, "feature_names_in_", [f"x{place}" for place in range(self.n_features_in_)])
        return table.rename_columns(list(names))

    def _predicted(self, X: Any, column: str) -> NDArray[Any]:
        check_is_fitted(self)
        try:
            with sqlrules.predict(self.model_, self._table(X, reset=False)) as result:
                return numpy.asarray(result.predictions.select(column).fetchnumpy()[column])
        except InputError as problem:
            raise ValueError(str(problem)) from problem

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the model as its stored files, which every later release opens."""
        state = dict(super().__getstate__())
        if "model_" in state:
            with TemporaryDirectory() as folder:
                self.model_.save(f"{folder}/model/")
                state["model_"] = {file.name: file.read_bytes() for file in Path(folder, "model").glob("*.parquet")}
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "model_" in state:
            with TemporaryDirectory() as folder:
                for name, content in state["model_"].items():
                    Path(folder, name).write_bytes(content)
                self.model_ = sqlrules.load(folder)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = True
        return tags


class _Classifier(ClassifierMixin, _Rules):  # type: ignore[misc]
    def predict(self, X: Any) -> NDArray[Any]:
        found, places = numpy.unique(self._predicted(X, "prediction").astype(str), return_inverse=True)
        return numpy.asarray(self.classes_[[self._class_names.index(name) for name in found]][places])

    def _target(self, name: str, y: NDArray[Any], counted: NDArray[Any]) -> tuple[NDArray[Any], dict[str, Any]]:
        check_classification_targets(y)
        self.classes_, places = numpy.unique(y, return_inverse=True)
        if len(numpy.unique(counted)) < 2:
            raise ValueError("y has only one class, and rules need two or more to tell apart.")
        names = list(map(str, self.classes_))
        # Learning tidies text, which could merge or drop classes. Those that it might change are numbered instead.
        are_tidy = all(name.isprintable() and name == normalize("NFKC", name).strip() != "" for name in names)
        are_apart = len(set(map(str.casefold, names))) == len(names)
        self._class_names = names if are_tidy and are_apart else list(map(str, range(len(names))))
        named = [self.categorical] if isinstance(self.categorical, str) else self.categorical
        return numpy.array(self._class_names)[places], {"categorical": [*named, name]}


class RuleListClassifier(_Classifier):
    """A list of rules, of which the first that fires decides. With `positive`, it is a list of that class's risk tiers.

    The parameters are those of `sqlrules.learn`. After `fit`, `model_` is its result.
    """

    def __init__(
        self,
        *,
        positive: Any = None,
        search: SearchName = "specialize",
        exact: bool = False,
        max_rules: int | None = None,
        max_conditions: int | None = None,
        min_rows: int | None = None,
        min_precision: float | None = None,
        categorical: Sequence[str] = (),
    ) -> None:
        super().__init__(max_rules=max_rules, max_conditions=max_conditions, min_rows=min_rows, categorical=categorical)
        self.positive = positive
        self.search = search
        self.exact = exact
        self.min_precision = min_precision

    def predict_proba(self, X: Any) -> NDArray[Any]:
        positions = self._predicted(X, "rule_position")
        # `predictions` has a column of chances for 20 classes at most.
        rules = read_model(self.model_.engine, self.model_.tables, self.model_.run["facts"])
        assert isinstance(rules, RuleList)
        known, never = rules.class_counts, [0.0] * len(rules.rules)
        chances = numpy.array([rules.chances(name) if name in known else never for name in self._class_names])
        return numpy.asarray(chances.T[positions - 1])

    def _target(self, name: str, y: NDArray[Any], counted: NDArray[Any]) -> tuple[NDArray[Any], dict[str, Any]]:
        values, keywords = super()._target(name, y, counted)
        if self.positive is not None and self.positive in (classes := self.classes_.tolist()):
            keywords["positive"] = self._class_names[classes.index(self.positive)]
        return values, keywords


class ScorecardClassifier(_Classifier):
    """Rules whose points add up to the log-odds of the second of two classes.

    The parameters are those of `sqlrules.learn`. After `fit`, `model_` is its result.
    """

    def decision_function(self, X: Any) -> NDArray[Any]:
        """Each row's points."""
        return self._predicted(X, "points")

    def predict_proba(self, X: Any) -> NDArray[Any]:
        chance = self._predicted(X, "probability")
        return numpy.column_stack([1 - chance, chance])

    def _target(self, name: str, y: NDArray[Any], counted: NDArray[Any]) -> tuple[NDArray[Any], dict[str, Any]]:
        values, keywords = super()._target(name, y, counted)
        if len(self.classes_) > 2:
            raise ValueError("Only binary classification is supported. Use OneVsRestClassifier or RuleListClassifier.")
        return values, keywords | {"scorecard": True, "positive": self._class_names[1]}

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class ScorecardRegressor(RegressorMixin, _Rules):  # type: ignore[misc]
    """Rules whose points add up to an amount.

    The parameters are those of `sqlrules.learn`. After `fit`, `model_` is its result.
    """

    def predict(self, X: Any) -> NDArray[Any]:
        check_is_fitted(self)
        if len(self._two_amounts):
            low, high = self._two_amounts
            return numpy.asarray(low + (high - low) * self._predicted(X, "probability"))
        return self._predicted(X, "prediction")

    def _target(self, name: str, y: NDArray[Any], counted: NDArray[Any]) -> tuple[NDArray[Any], dict[str, Any]]:
        amounts = numpy.unique(counted.astype(float)).tolist()
        if len(amounts) < 2:
            raise ValueError(
                f"y has the same amount in all of its {len(counted)} samples, so there is nothing to learn."
            )
        # `learn` takes two values for classes. Their chances give the amount to expect.
        self._two_amounts = amounts if len(amounts) == 2 else []
        return y.astype(float), {"scorecard": True, "positive": amounts[1] if self._two_amounts else None}


def _unused_name(wanted: str, table: Any) -> str:
    while plain(wanted) in map(plain, table.column_names):
        wanted += "_y"
    return wanted
