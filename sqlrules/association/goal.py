"""What a run of `mine` looks for: its options, with the defaults that depend on each other filled in."""

from dataclasses import dataclass

from sqlrules.association.options import DEFAULT_CONFIDENCE, DEFAULT_MIN_COUNT, DEFAULT_TOP, MineOptions
from sqlrules.options import Share

ANY_SIZE = 1000
"""More items than any itemset within the limits can hold."""
TOP_MIN_COUNT = 2
MOST_TIES = 10
"""With its ties, a top may hold this many times the itemsets that were asked for."""
NEARLY_ALL = 0.8
"""The share that counts as nearly all, of baskets or of itemsets."""


@dataclass(frozen=True)
class Goal:
    min_support: Share
    min_count: int
    top: int | None
    min_confidence: Share
    min_size: int
    max_size: int
    search_size: int
    """Closed and maximal itemsets are told by their supersets, so the search may go one level further."""
    max_consequent: int
    max_itemsets: int
    max_rules: int
    max_written_rules: int | None = None
    """A limit on the rules that are left once --per-item has picked its own."""
    refuses_padding: bool = False
    """Whether the search stops when padded itemsets crowd the others out of the top."""
    salt: int = 0
    """Added to each item's id before it is hashed into a key."""

    @property
    def min_rule_size(self) -> int:
        """The fewest items in a rule, and so in the itemsets that --top ranks."""
        return max(self.min_size, 2)

    @classmethod
    def of(cls, options: MineOptions) -> "Goal":
        top, min_count, confidence = options.top, options.min_count, options.min_confidence
        max_size = 2 if options.per_item else min(options.max_size or ANY_SIZE, ANY_SIZE)
        if not options.has_threshold:
            top = None if options.per_item or max_size == 1 else DEFAULT_TOP
            min_count = TOP_MIN_COUNT if max_size == 1 else DEFAULT_MIN_COUNT
        return cls(
            min_support=options.min_support or 0,
            min_count=max(min_count or 1, TOP_MIN_COUNT if top else 1),
            top=top,
            min_confidence=(0 if options.per_item else DEFAULT_CONFIDENCE) if confidence is None else confidence,
            min_size=options.min_size or 1,
            max_size=max_size,
            search_size=max_size + (options.itemsets != "all"),
            max_consequent=0 if options.no_rules else min(options.max_consequent or ANY_SIZE, max_size - 1),
            max_itemsets=options.max_itemsets,
            max_rules=options.max_rules,
        )
