"""The two kinds of model, and the SQL that applies them."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Dialect, Sql, Table
from sqlrules.engine.templates import render
from sqlrules.errors import OptionError
from sqlrules.learning.rule_list import DECISION_RULES, RuleList
from sqlrules.learning.scorecard import SCORECARD, Scorecard
from sqlrules.learning.scores import class_name

Model = RuleList | Scorecard
MODEL_TABLES = (DECISION_RULES, SCORECARD)
_MOST_CLASS_COLUMNS = 20


def read_model(engine: Engine, tables: Mapping[str, Table], facts: Mapping[str, Any]) -> Model:
    if SCORECARD in tables:
        return Scorecard.read(engine, tables[SCORECARD], facts)
    return RuleList.read(engine, tables[DECISION_RULES], facts.get("positive"))


def added_columns(model: Model) -> list[str]:
    """What `predictions` adds to the source's columns, in lower case."""
    own = ["rule_position", "confidence"] if isinstance(model, RuleList) else ["points", "reasons"]
    chances = ["probability", *_class_columns(model)] if model.class_counts else []
    return [name.lower() for name in ("prediction", *own, *chances)]


def predictions_query(model: Model) -> tuple[str, dict[str, Any]]:
    """The template of `predictions`, and its values but for `table`, `columns` and `predicates`."""
    folder = "lists" if isinstance(model, RuleList) else "scorecards"
    return f"learning/{folder}/predictions", {"model": model, "class_columns": _class_columns(model)}


def expression(dialect: Dialect, model: Model, predicates: Sequence[Sql], output: str) -> Sql:
    """One of 'prediction', 'probability' and 'rule'. For a scorecard, the last is its list of reasons."""
    if isinstance(model, RuleList):
        answers = range(1, len(model.rules) + 1) if output == "rule" else model.answers(output)
        return render(dialect, "learning/lists/case", answers=answers, predicates=predicates)
    if model.is_amount and output == "probability":
        raise OptionError("--output probability is for classes, and this scorecard predicts an amount.")
    return render(dialect, "learning/scorecards/expression", card=model, predicates=predicates, output=output)


def _class_columns(model: Model) -> dict[str, Any]:
    columns: dict[str, Any] = {}
    for value in model.class_counts if len(model.class_counts) <= _MOST_CLASS_COLUMNS else ():
        name = f"probability_{class_name(value)}".replace("\0", "")
        # To SQL, names that differ in letter case alone are the same.
        while name.lower() in map(str.lower, columns):
            name += "_"
        columns[name] = value
    return columns
