"""Decision rules and their scores, for people to read."""

from collections.abc import Mapping
from typing import Any

from sqlrules.display import COUNT, PERCENT, RATIO, Column, Grid, Summary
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


class Evaluation:
    """What evaluate returns. Each key of `as_json()`, such as `accuracy` or `confusion`, is an attribute too."""

    rows: int
    accuracy: float
    baseline: float
    """The accuracy of always answering `baseline_class`."""
    baseline_class: Any
    classes: list[dict[str, Any]]
    confusion: list[dict[str, Any]]
    rules: list[dict[str, Any]]
    positive: Any
    """The class by whose chance the rows are ranked, for the next three."""
    auc: float | None
    average_precision: float | None
    gains: list[dict[str, float]]
    mae: float
    """An amount has this and the next two, in place of all the above but `rows`."""
    rmse: float
    r2: float | None

    def __init__(self, scores: dict[str, Any]) -> None:
        self._scores = scores
        vars(self).update(scores)

    def __getitem__(self, name: str) -> Any:
        return self._scores[name]

    def as_json(self) -> dict[str, Any]:
        return self._scores

    def summary(self) -> Summary:
        scores = self._scores
        if "mae" in scores:
            return Summary(headline(scores))
        return Summary(
            f"Accuracy: {headline(scores)}",
            class_grid(scores),
            confusion_grid(scores),
            f"Ranked by the chance of {class_name(self.positive)}: {ranking_headline(scores)}" if self.gains else "",
            gains_grid(scores),
            self._rules_grid() if "rules" in scores else "",
        )

    def _rules_grid(self) -> Grid:
        columns = [
            Column("#", COUNT),
            Column("rows", COUNT),
            Column("precision", PERCENT),
            Column("in training", PERCENT),
        ]
        rules = [
            [
                each["position"],
                each["covered"],
                each["precision"],
                each["confidence"],
                class_name(each["prediction"]),
                each["rule"],
            ]
            for each in self._scores["rules"]
        ]
        return Grid([*columns, Column("then"), Column("if")], rules, "Rules")

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
