"""Scorecards, for people to read."""

from collections.abc import Sequence

from sqlrules.display import COUNT, Column, Grid
from sqlrules.learning.scorecard import Scorecard, ScoredRule
from sqlrules.learning.scores import class_name


def points_text(card: Scorecard, points: float) -> str:
    """With its sign, and as many decimals as any of the scorecard's points has."""
    literals = [rule.literal for rule in card.rules]
    if any(isinstance(each, float) for each in literals):
        return f"{points:+g}"
    return f"{points:+,.{max(len(f'{each:f}'.partition('.')[2].rstrip('0')) for each in literals)}f}"


def scorecard_grid(card: Scorecard, rules: Sequence[tuple[int, ScoredRule]]) -> Grid:
    points = Column("points", lambda points: points_text(card, points))
    rows = [[position, rule.covered, rule.points, rule.text()] for position, rule in rules]
    return Grid([Column("#", COUNT), Column("rows", COUNT), points, Column("if")], rows)


def how_to_read(card: Scorecard) -> str:
    if card.is_amount:
        return "The points of all rules that fire add up to the prediction."
    return (
        f"The points of all rules that fire add up to the log-odds of {class_name(card.positive)}: "
        "0 is an even chance, and every 0.7 doubles the odds."
    )
