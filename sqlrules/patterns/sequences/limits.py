"""Refuses an explosion of patterns early, and says what would fit."""

from collections.abc import Sequence

from sqlrules.patterns.goal import DEFAULT_TOP
from sqlrules.patterns.limits import TooManyError
from sqlrules.patterns.sequences.goal import SequenceGoal
from sqlrules.patterns.tuning import Tuning

_MARGIN = 10
"""A forecast may be this many times too high, so it must pass the limit by as much."""


def refuse_explosion(sizes: Sequence[int], goal: SequenceGoal, min_count: int, tuning: Tuning) -> None:
    """`sizes` counts the patterns of each level so far."""
    is_past, limit = sum(sizes) > goal.max_itemsets, goal.max_itemsets
    may_foretell = not goal.top and len(sizes) > 2 and sum(sizes) >= tuning.patterns_to_forecast
    if not is_past and not (may_foretell and forecast(sizes, goal.max_steps * goal.max_step_size) > _MARGIN * limit):
        return
    cause = f"More than {limit:,} patterns are frequent"
    if not is_past:
        cause = f"{sum(sizes):,} patterns are frequent so far, and they multiply fast enough to pass {limit:,}"
    if min_count == 1:
        cause += ", since a single sequence is enough to make one so"
    steps, top = (len(sizes) - is_past) // goal.max_step_size, min(DEFAULT_TOP, limit // 30, (goal.top or limit) // 10)
    ways = [f"--max-steps {steps}"] * (steps > 1) + [f"--top {top}"] * (top > 0)
    higher = f"a --min-count above {min_count:,}"
    way_out = f"Add {' or '.join(ways)}, give {higher}" if ways else f"Give {higher}"
    raise TooManyError(f"{cause}. {way_out}, or raise --max-itemsets.", min_count, len(sizes))


def forecast(sizes: Sequence[int], last_level: int) -> float:
    """All patterns, if the growth from level to level goes on slowing as it last did."""
    growth = sizes[-1] / sizes[-2]
    slowing = min(growth / (sizes[-2] / sizes[-3]), 0.8)
    total, level = float(sum(sizes)), float(sizes[-1])
    for _ in range(len(sizes), min(last_level, 100)):
        growth *= slowing
        level *= growth
        total += level
    return total
