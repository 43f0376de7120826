"""The measures of a classifier."""

from collections import Counter
from typing import Any

Confusion = Counter[tuple[Any, Any]]
"""Rows by their true class and their prediction."""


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
