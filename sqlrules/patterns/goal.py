"""What a run of the miner looks for."""

from dataclasses import dataclass

from sqlrules.shares import Share

DEFAULT_TOP, DEFAULT_MIN_COUNT, DEFAULT_CONFIDENCE = 10_000, 5, 0.1
MAX_ITEMSETS, MAX_RULES = 10_000_000, 50_000_000
ANY_SIZE = 1000
"""More items than any itemset within the limits can hold."""
TOP_MIN_COUNT = 2
MOST_TIES = 10
"""With its ties, a top may hold this many times the itemsets that were asked for."""
NEARLY_ALL = 0.8
"""The share that counts as nearly all, of baskets or of itemsets."""


@dataclass(frozen=True)
class Goal:
    min_support: Share = 0
    min_count: int = 1
    top: int | None = None
    is_automatic: bool = False
    """Whether the run may narrow this goal until its result fits."""
    min_size: int = 1
    max_size: int = ANY_SIZE
    search_size: int = ANY_SIZE
    """Closed and maximal itemsets are told by their supersets, so the search may go one level further."""
    itemsets: str = "all"
    has_rules: bool = True
    min_confidence: Share = DEFAULT_CONFIDENCE
    min_lift: Share | None = None
    max_lift: Share | None = None
    max_consequent: int = ANY_SIZE
    non_redundant: bool = False
    significant: Share | None = None
    per_item: int | None = None
    has_values: bool = False
    max_itemsets: int = MAX_ITEMSETS
    max_rules: int = MAX_RULES
    goes_to_parquet: bool = False
    """Whether DuckDB streams the tables into Parquet files."""
    max_written_rules: int | None = None
    """A limit on the rules that are left once --per-item has picked its own."""
    refuses_padding: bool = False
    """Whether the search stops when padded itemsets crowd the others out of the top."""
    salt: int = 0
    """Added to each item's id before it is hashed into a key."""

    @property
    def size_limit(self) -> int | None:
        """The most items in an itemset, if there is a limit."""
        return self.max_size if self.max_size < ANY_SIZE else None

    @property
    def min_rule_size(self) -> int:
        """The fewest items in a rule, and so in the itemsets that --top ranks."""
        return max(self.min_size, 2)
