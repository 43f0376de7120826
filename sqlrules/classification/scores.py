"""The measures of a classifier, and how they print."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from sqlrules.results.display import COUNT, PERCENT, Column, Grid, Summary
from sqlrules.text import counted

Confusion = Counter[tuple[Any, Any]]
"""Rows by their true class and their prediction."""

_WIDEST_MATRIX = 12
_COMMONEST_MISTAKES = 10


def scores_of(confusion: Confusion, baseline: Any) -> dict[str, Any]:
    """`baseline` is the class that a guess without rules would name."""
    actual: Counter[Any] = Counter()
    predicted: Counter[Any] = Counter()
    for (truth, prediction), count in confusion.items():
        actual[truth] += count
        predicted[prediction] += count
    rows = actual.total()
    classes = sorted({*actual, *predicted}, key=lambda each: (-actual[each], str(each)))
    return {
        "rows": rows,
        "accuracy": sum(confusion[each, each] for each in classes) / rows,
        "baseline": actual[baseline] / rows,
        "baseline_class": baseline,
        "classes": [
            {
                "class": each,
                "rows": actual[each],
                "predicted": predicted[each],
                "precision": share(confusion[each, each], predicted[each]),
                "recall": share(confusion[each, each], actual[each]),
            }
            for each in classes
        ],
        "confusion": [
            {"actual": truth, "predicted": prediction, "rows": count}
            for (truth, prediction), count in sorted(confusion.items(), key=lambda cell: (-cell[1], str(cell[0])))
        ],
    }


def share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def class_name(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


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

    def __init__(self, scores: dict[str, Any]) -> None:
        self._scores = scores

    def __getattr__(self, name: str) -> Any:
        try:
            return vars(self)["_scores"][name]
        except KeyError:
            raise AttributeError(name) from None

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
