"""What `evaluate` returns."""

from typing import Any

from sqlrules.display import COUNT, PERCENT, Column, Grid, Summary
from sqlrules.learning.scores import class_name
from sqlrules.reporting.decision_rules import class_grid, confusion_grid, gains_grid, headline, ranking_headline
from sqlrules.reporting.hit_rates import hit_rate_blocks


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
    baskets: int
    """Association rules and offers have this and the next three alone."""
    limit: int
    cart: dict[str, Any]
    page: dict[str, Any]

    def __init__(self, scores: dict[str, Any]) -> None:
        self._scores = scores
        vars(self).update(scores)

    def __getitem__(self, name: str) -> Any:
        return self._scores[name]

    def as_json(self) -> dict[str, Any]:
        return self._scores

    def summary(self) -> Summary:
        scores = self._scores
        if "cart" in scores:
            return Summary(*hit_rate_blocks(scores, "the rules"))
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
