"""The measures of a model: how often it is right, how well it ranks rows, or how far it misses an amount."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

GAINS_AT = (0.01, 0.05, 0.1, 0.2, 0.3, 0.5)
"""The shares of the rows, from the top of the ranking, for which gains are reported."""


class Group(NamedTuple):
    """Rows that a model treats alike."""

    prediction: Any
    chance: float
    """That of the class by which rows are ranked."""
    classes: Mapping[Any, float]
    """The rows by their true class."""


class Misses(NamedTuple):
    """Sums over the rows of how far a model misses an amount."""

    absolute: float
    squared: float
    rows: float
    mean: float
    variance: float
    """The last two are those of the true amounts."""


def class_scores(groups: Sequence[Group], baseline: Any, ranked: Any = None) -> dict[str, Any]:
    """`baseline` is the class that a guess without rules would name, and `ranked` the one that the chances are of."""
    confusion: dict[tuple[Any, Any], float] = defaultdict(int)
    actual: dict[Any, float] = defaultdict(int)
    predicted: dict[Any, float] = defaultdict(int)
    for prediction, _, classes in groups:
        for truth, count in classes.items():
            if count:
                confusion[truth, prediction] += count
                actual[truth] += count
                predicted[prediction] += count
    rows = sum(actual.values())
    names = sorted({*actual, *predicted}, key=lambda each: (-actual[each], str(each)))
    right = {each: confusion.get((each, each), 0) for each in names}
    return {
        "rows": tidy(rows),
        "accuracy": sum(right.values()) / rows,
        "baseline": actual[baseline] / rows,
        "baseline_class": baseline,
        "classes": [
            {
                "class": each,
                "rows": tidy(actual[each]),
                "predicted": tidy(predicted[each]),
                "precision": share(right[each], predicted[each]),
                "recall": share(right[each], actual[each]),
            }
            for each in names
        ],
        "confusion": [
            {"actual": truth, "predicted": prediction, "rows": tidy(count)}
            for (truth, prediction), count in sorted(confusion.items(), key=lambda cell: (-cell[1], str(cell[0])))
        ],
    } | _ranking_scores(groups, ranked)


def _ranking_scores(groups: Sequence[Group], ranked: Any) -> dict[str, Any]:
    """Rows of equal chance are tied. The measures are None without a class to rank by, or without both sides."""
    sides: dict[float, list[float]] = defaultdict(lambda: [0, 0])
    for _, chance, classes in groups:
        for truth, count in classes.items():
            sides[chance][truth != ranked] += count
    levels = [(p, n) for _, (p, n) in sorted(sides.items(), reverse=True) if p + n]
    positives, negatives = sum(p for p, _ in levels), sum(n for _, n in levels)
    if not positives or not negatives:
        return {"positive": ranked, "auc": None, "average_precision": None, "gains": []}
    found = passed = ordered_pairs = precisions = 0.0
    for p, n in levels:
        ordered_pairs += n * (found + p / 2)
        found, passed = found + p, passed + p + n
        precisions += p * found / passed
    gains = []
    for top in GAINS_AT:
        found, room = 0.0, top * (positives + negatives)
        for p, n in levels:
            taken = min(room, p + n)
            found, room = found + taken * p / (p + n), room - taken
        recall = found / positives
        precision = found / (top * (positives + negatives))
        gains.append({"top": top, "recall": recall, "precision": precision, "lift": recall / top})
    return {
        "positive": ranked,
        "auc": ordered_pairs / (positives * negatives),
        "average_precision": precisions / positives,
        "gains": gains,
    }


def amount_scores(parts: Sequence[Misses]) -> dict[str, Any]:
    rows = sum(part.rows for part in parts)
    mean = sum(part.rows * part.mean for part in parts) / rows
    squares = sum(part.rows * (part.variance + (part.mean - mean) ** 2) for part in parts)
    squared = sum(part.squared for part in parts)
    return {
        "rows": tidy(rows),
        "mae": sum(part.absolute for part in parts) / rows,
        "rmse": math.sqrt(squared / rows),
        "r2": 1 - squared / squares if squares else None,
    }


def share(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def tidy(rows: float) -> float:
    """A sum of weights without the stray last digits of floating point."""
    return rows if isinstance(rows, int) else float(f"{rows:.6g}")


def class_name(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
