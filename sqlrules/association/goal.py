"""What a run of `mine` looks for: its options, with the defaults that depend on each other filled in."""

from dataclasses import dataclass

from sqlrules.association.options import DEFAULT_CONFIDENCE, DEFAULT_TOP, PER_ITEM_MIN_COUNT, MineOptions
from sqlrules.options import Share
from sqlrules.results.run import Run

ANY_SIZE = 1000
"""More items than any itemset within the limits can hold."""
_TOP_MIN_COUNT = 2


@dataclass(frozen=True)
class Goal:
    min_support: Share
    min_count: int
    top: int | None
    min_confidence: Share
    max_size: int
    search_size: int
    """Closed and maximal itemsets are told by their supersets, so the search may go one level further."""
    max_consequent: int
    max_itemsets: int
    max_rules: int

    @classmethod
    def of(cls, run: Run, options: MineOptions) -> "Goal":
        top, min_count = options.top, options.min_count
        max_size = 2 if options.per_item else min(options.max_size or ANY_SIZE, ANY_SIZE)
        if options.min_support is None and min_count is None and top is None:
            if options.per_item or max_size == 1:
                min_count = PER_ITEM_MIN_COUNT if options.per_item else _TOP_MIN_COUNT
                run.guess(min_count=min_count)
            else:
                top = DEFAULT_TOP
                run.guess(top=top)
        confidence = options.min_confidence
        return cls(
            min_support=options.min_support or 0,
            min_count=max(min_count or 1, _TOP_MIN_COUNT if top else 1),
            top=top,
            min_confidence=(0 if options.per_item else DEFAULT_CONFIDENCE) if confidence is None else confidence,
            max_size=max_size,
            search_size=max_size + (options.itemsets != "all"),
            max_consequent=0 if options.no_rules else min(options.max_consequent or ANY_SIZE, max_size - 1),
            max_itemsets=options.max_itemsets,
            max_rules=options.max_rules,
        )
