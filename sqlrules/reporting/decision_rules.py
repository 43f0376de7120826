"""Decision rules and their scores, for people to read."""

from collections.abc import Mapping
from typing import Any

from sqlrules.display import COUNT, PERCENT, Column, Grid, Summary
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


def headline(scores: Mapping[str, Any]) -> str:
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

    def __init__(self, scores: dict[str, Any]) -> None:
        self._scores = scores
        vars(self).update(scores)

    def __getitem__(self, name: str) -> Any:
        return self._scores[name]

    def as_json(self) -> dict[str, Any]:
        return self._scores

    def summary(self) -> Summary:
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
        return Summary(
            f"Accuracy: {headline(self._scores)}",
            class_grid(self._scores),
            confusion_grid(self._scores),
            Grid([*columns, Column("then"), Column("if")], rules, "Rules"),
        )

    def __repr__(self) -> str:
        return repr(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
