"""Decision rules and their scores, for people to read."""

from collections.abc import Mapping
from typing import Any

from sqlrules.display import COUNT, PERCENT, RATIO, Column, Grid
from sqlrules.learning.rule_list import DecisionRule
from sqlrules.learning.scores import class_name
from sqlrules.text import counted

_WIDEST_MATRIX = 12
_COMMONEST_MISTAKES = 10

Placed = tuple[int, DecisionRule]


def rules_grid(rules: list[Placed], positive: Any = None) -> Grid:
    """The rules for people to read. With a positive class, its chance stands in place of the confidence."""
    measure = "confidence" if positive is None else "probability"
    columns = [Column("#", COUNT), Column("rows", COUNT), Column(measure, PERCENT), Column("then"), Column("if")]
    rows = [
        [position, rule.covered, getattr(rule, measure), class_name(rule.prediction), rule.text()]
        for position, rule in rules
    ]
    return Grid(columns, rows)


def amount_text(amount: float) -> str:
    return f"{amount:,.0f}" if 1000 <= abs(amount) < 1e15 else f"{amount:.4g}"


def main_figures(scores: Mapping[str, Any]) -> dict[str, str]:
    """The measures of a ranking or of an amount, by name. Those that are undefined are left out."""
    names = {"auc": "AUC", "average_precision": "average precision", "r2": "R²", "mae": "mean error", "rmse": "RMSE"}
    return {
        name: amount_text(scores[key]) if key in ("mae", "rmse") else f"{scores[key]:.3f}"
        for key, name in names.items()
        if scores.get(key) is not None
    }


def ranking_headline(scores: Mapping[str, Any]) -> str:
    figures = ", ".join(f"{name} {value}" for name, value in main_figures(scores).items())
    return f"{figures} on {counted(scores['rows'], 'row')}." if figures else headline(scores)


def gains_grid(scores: Mapping[str, Any]) -> Grid | str:
    """What is found by going down the ranking so far."""
    if not scores.get("gains"):
        return ""
    found = Column(f"share of all {class_name(scores['positive'])}", PERCENT)
    columns = [Column("top rows", "{:.0%}".format), found, Column("precision", PERCENT), Column("lift", RATIO)]
    return Grid(columns, [[each["top"], each["recall"], each["precision"], each["lift"]] for each in scores["gains"]])


def headline(scores: Mapping[str, Any]) -> str:
    if "mae" in scores:
        return ranking_headline(scores)
    return (
        f"{scores['accuracy']:.1%} right on {counted(scores['rows'], 'row')}; "
        f"always answering {class_name(scores['baseline_class'])} gets {scores['baseline']:.1%}."
    )


def class_grid(scores: Mapping[str, Any]) -> Grid:
    columns = [Column("class"), Column("rows", COUNT), Column("precision", PERCENT), Column("recall", PERCENT)]
    rows = [[class_name(each["class"]), each["rows"], each["precision"], each["recall"]] for each in scores["classes"]]
    return Grid(columns, rows)


def confusion_grid(scores: Mapping[str, Any]) -> Grid:
    """The matrix or, where it would not fit a screen, its largest cells off the diagonal."""
    names = [class_name(each["class"]) for each in scores["classes"]]
    cells = {(class_name(cell["actual"]), class_name(cell["predicted"])): cell["rows"] for cell in scores["confusion"]}
    if len(names) > _WIDEST_MATRIX:
        mistakes = [[*pair, count] for pair, count in cells.items() if pair[0] != pair[1]]
        columns = [Column("actual"), Column("predicted"), Column("rows", COUNT)]
        return Grid(columns, mistakes[:_COMMONEST_MISTAKES], "The commonest mistakes")
    rows = [[truth, *(cells.get((truth, prediction), 0) for prediction in names)] for truth in names]
    return Grid([Column("actual \\ predicted"), *(Column(name, COUNT) for name in names)], rows, "Confusion matrix")
