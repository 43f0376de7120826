"""Finds a column that gives the target away, as one does that was filled in after the event."""

from collections.abc import Mapping
from typing import Any

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.learning.histogram.amounts import Target
from sqlrules.learning.method import Method
from sqlrules.learning.model import Model
from sqlrules.learning.outcomes import outcomes_of
from sqlrules.learning.refit import refit

_LEAST_ROWS = 50
_MOST_UNEXPLAINED = 0.02


def likely_leak(
    engine: Engine, table: Table, target: Target, model: Model, method: Method, scores: Mapping[str, Any]
) -> str | None:
    """The column whose conditions alone make next to no error. `scores` are those of the whole model in training."""
    if target.rows < _LEAST_ROWS or _unexplained(scores) > _MOST_UNEXPLAINED:
        return None
    for column in dict.fromkeys(condition.column for condition in model.rules[0].conditions):
        parts = (tuple(each for each in rule.conditions if each.column == column) for rule in model.rules)
        alone = refit(engine, table, target, list(dict.fromkeys(filter(None, parts))), method)
        outcomes = outcomes_of(engine, alone, table, target.column, target.weights)
        if _unexplained(outcomes.scores(alone)) <= _MOST_UNEXPLAINED:
            return column
    return None


def _unexplained(scores: Mapping[str, Any]) -> float:
    """The errors, as a share of those that a guess without rules would make."""
    if "r2" in scores:
        return float(1 - (scores["r2"] or 0))
    if scores["auc"] is not None:
        return float(2 * (1 - scores["auc"]))
    return float((1 - scores["accuracy"]) / (1 - scores["baseline"])) if scores["baseline"] < 1 else 1
