"""Chooses the thresholds of a run that was given none: it tries a goal, and narrows it until the result fits.

Each goal is one that options can state, so the last one gives the same tables when its options are pasted.
"""

from dataclasses import replace

from sqlrules.patterns.goal import DEFAULT_TOP, MOST_TIES, TOP_MIN_COUNT, Goal
from sqlrules.patterns.limits import CrowdedError, TooManyError, TooManyRulesError

_TINY_BASKETS = 50
"""In fewer baskets than this, hardly any rule would reach the usual minimum count."""
_MOST_RULES = 1_000_000
_TOP_OF_ALL_SEGMENTS = 250_000
"""Ordinary baskets give about four rules for each itemset."""


def first_goal[SomeGoal: Goal](asked: SomeGoal, baskets: int, segments: int) -> SomeGoal:
    """`segments` counts those with enough baskets to hold a frequent itemset."""
    goal = replace(asked, min_count=TOP_MIN_COUNT) if baskets < _TINY_BASKETS else asked
    if not goal.top:
        return replace(goal, max_written_rules=_MOST_RULES)
    share = min(_TOP_OF_ALL_SEGMENTS, goal.max_itemsets) // max(segments, 1)
    return replace(
        goal,
        top=max(min(DEFAULT_TOP, share), 1),
        max_itemsets=min(goal.max_itemsets, MOST_TIES * _TOP_OF_ALL_SEGMENTS),
        max_rules=min(goal.max_rules, _MOST_RULES),
        refuses_padding=True,
    )


def narrowed(goal: Goal, problem: TooManyError, required: int) -> Goal:
    """The goal to try next. It gives up long consequents first, then long itemsets, and rare itemsets last."""
    # Each kind of constraint may need an item of its own.
    shortest = min(max(goal.min_rule_size, required.bit_count()), goal.max_size)
    if isinstance(problem, TooManyRulesError) and goal.max_consequent > 1:
        return replace(goal, max_consequent=1)
    if shortest < problem.size <= goal.max_size:
        return _up_to_size(goal, problem.size - 1)
    if goal.top and isinstance(problem, CrowdedError):
        # No shorter itemsets would do, so the top grows to make room beside the padded ones.
        top = min(10 * goal.top, goal.max_itemsets)
        return replace(_up_to_size(goal, shortest), top=top, refuses_padding=False)
    if goal.top and goal.top > 1 and not 0 < problem.size < shortest:
        return replace(goal, top=max(goal.top // 4, 1))
    return replace(goal, min_count=2 * max(goal.min_count, problem.min_count))


def chosen_options(asked: Goal, goal: Goal) -> dict[str, int]:
    """The keywords that would pin the goal."""
    chosen = ({"top": goal.top} if goal.top else {}) | {"min_count": goal.min_count}
    if goal.max_size < asked.max_size:
        chosen["max_size"] = goal.max_size
    if goal.max_consequent < min(asked.max_consequent, goal.max_size - 1):
        chosen["max_consequent"] = goal.max_consequent
    return chosen


def _up_to_size(goal: Goal, size: int) -> Goal:
    search_size = size + goal.search_size - goal.max_size
    return replace(goal, max_size=size, search_size=search_size, max_consequent=min(goal.max_consequent, size - 1))
