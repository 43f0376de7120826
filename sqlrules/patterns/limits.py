"""Refuses an explosion of itemsets or rules as soon as it is certain, and says what would work."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import comb

from sqlrules.errors import LimitError
from sqlrules.patterns.goal import DEFAULT_TOP, Goal

_LONGEST_NEEDED = 64
"""So many free items prove more itemsets than any limit allows, unless --max-size is small."""


class TooManyError(LimitError):
    """A refusal that a narrower goal would avoid."""

    def __init__(self, message: str, min_count: int = 1, size: int = 0) -> None:
        super().__init__(message)
        self.min_count = min_count
        self.size = size
        """The size of the itemsets that the search stopped at, or 0 if it was finished."""


class TooManyRulesError(TooManyError):
    pass


class CrowdedError(TooManyError):
    """Padded itemsets have taken the places of the others in the top."""


def splits(size: int, max_consequent: int, kept: int = 0) -> int:
    """The rules that one itemset can give, with `kept` given items staying in the antecedent."""
    return sum(comb(size - kept, moved) for moved in range(1, min(max_consequent, size - 1) + 1))


def most_rules(sizes: Sequence[int], goal: Goal) -> int:
    """An upper bound. `sizes` counts the itemsets of 1, 2, ... items."""
    return sum(count * splits(size, goal.max_consequent) for size, count in _rule_sizes(sizes, goal))


def _rule_sizes(sizes: Sequence[int], goal: Goal) -> list[tuple[int, int]]:
    return [(size, count) for size, count in enumerate(sizes, 1) if goal.min_rule_size <= size <= goal.max_size]


def assured_itemsets(free_extensions: Iterable[tuple[int, int]], parent_size: int, goal: Goal) -> int:
    """A lower bound on the itemsets still to be found, from how many parents have how many free items."""
    room = min(goal.search_size - parent_size, _LONGEST_NEEDED)
    return sum(
        parents * comb(free, added) for free, parents in free_extensions for added in range(2, min(free, room) + 1)
    )


def too_many_itemsets(sizes: Sequence[int], goal: Goal, min_count: int, size: int = 0) -> TooManyError:
    """`sizes` counts the levels that were finished."""
    cause = f"More than {goal.max_itemsets:,} itemsets are frequent"
    if min_count == 1:
        cause += ", since a single basket is enough to make one so"
    return TooManyError(f"{cause}. {_ways_out(sizes, goal, min_count)}, or raise --max-itemsets.", min_count, size)


def too_many_candidates(sizes: Sequence[int], goal: Goal, min_count: int) -> TooManyError:
    size = len(sizes) + 1
    return TooManyError(
        f"--top {goal.top} would have to try more itemsets of {size} items than --max-itemsets allows. "
        f"{_ways_out(sizes, goal, min_count)}, or raise --max-itemsets.",
        min_count,
        size,
    )


def too_many_rules(sizes: Sequence[int], goal: Goal, min_count: int) -> TooManyError:
    one_each = sum(size * count for size, count in _rule_sizes(sizes, goal))
    others = ["--max-consequent 1"] * (one_each <= goal.max_rules) + ["--no-rules"]
    return TooManyRulesError(
        f"More than {goal.max_rules:,} rules are confident enough. {_ways_out(sizes, goal, min_count, others)}, "
        "or raise --max-rules.",
        min_count,
    )


def _ways_out(sizes: Sequence[int], goal: Goal, min_count: int, others: Sequence[str] = ()) -> str:
    lookahead = goal.search_size > goal.max_size
    totals = list(accumulate(sizes))
    fitting = [
        size
        for size in range(goal.min_rule_size, min(len(sizes) - lookahead, goal.max_size - 1) + 1)
        if totals[size + lookahead - 1] <= goal.max_itemsets and most_rules(sizes[:size], goal) <= goal.max_rules
    ]
    ways = [f"--max-size {size}" for size in fitting[-1:]] + list(others)
    # Ties and single items can make 30 itemsets for each that --top asks for.
    top = min(DEFAULT_TOP, goal.max_itemsets // 30, goal.max_rules // 1000, (goal.top or 10**9) // 10)
    ways += [f"--top {top}"] * (top > 0)
    higher = f"a --min-count above {min_count:,}"
    return f"Add {' or '.join(ways)}, give {higher}" if ways else f"Give {higher}"
