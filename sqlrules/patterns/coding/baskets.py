"""Turns basket lines into coded baskets: a mask of the most frequent items, and a list of codes for the rest."""

from dataclasses import dataclass, replace

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.coding.masks import WORD, Packing
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/coding"


@dataclass(frozen=True)
class Extent:
    """How far the codes and counts of the needed items reach."""

    last_code: int
    segment_items: int
    """The most items in one segment."""
    most_lines: int
    min_count: int
    """The lowest of the segments' minimum counts."""

    @classmethod
    def of(cls, engine: Engine, codes: Table) -> Extent:
        return cls(*engine.fetch_one(f"{_STEPS}/extent", needed=codes))


@dataclass(frozen=True)
class Sizes:
    baskets: dict[int, int]
    """How many baskets hold each number of items."""
    tail_items: int
    tail_pairs: int


@dataclass(frozen=True)
class Baskets:
    """Coded baskets, cut down to the items that a job needs."""

    rows: Table
    heads: Table
    extent: Extent
    per_basket: bool
    """Whether each row keeps its column `basket` through every step. Such rows never merge."""
    full_weight: int | None = None
    """If set, sums are of weights and not of baskets. A basket weighs this much over the root of its size."""

    @property
    def head_items(self) -> int:
        return min(self.extent.segment_items, WORD)

    @property
    def has_tails(self) -> bool:
        return self.extent.segment_items > WORD

    @property
    def packing(self) -> Packing:
        return Packing.of(self.head_items, self.extent.most_lines * (self.full_weight or 1))

    def weighed(self, engine: Engine, full_weight: int) -> Baskets:
        heads = engine.create(
            "weighed_heads", f"{_STEPS}/heads", baskets=self.rows, per_basket=self.per_basket, full_weight=full_weight
        )
        return replace(self, heads=heads, full_weight=full_weight)

    def sizes(self, engine: Engine) -> Sizes:
        rows = engine.fetch(f"{_STEPS}/sizes", baskets=self.rows)
        return Sizes({row[0]: row[1] for row in rows}, sum(row[2] for row in rows), sum(row[3] for row in rows) // 2)

    def anchor_sums(self, engine: Engine, with_pairs: bool) -> Table:
        """Each item's count and, with pairs, the packed counts of its pairs with head items."""
        packing = self.packing if with_pairs else None
        return engine.create("anchor_sums", f"{_STEPS}/anchor_sums", baskets=self, packing=packing)

    def tail_pairs(
        self, engine: Engine, anchors: Table | None = None, width: int | None = None, both_ways: bool = False
    ) -> Table:
        """A view of every pair of tail items in every basket, or of those with the given anchors.

        With the width of a sieve, each pair has its cell too. With `both_ways`, each item is the anchor in turn.
        """
        return engine.view(
            "tail_pairs" + "_of_anchors" * bool(anchors) + "_in_cells" * bool(width),
            "patterns/itemsets/pairs/tail_pairs",
            baskets=self.rows,
            anchors=anchors,
            width=width,
            both_ways=both_ways,
            per_basket=self.per_basket,
            full_weight=self.full_weight,
        )

    def drop(self, engine: Engine) -> None:
        engine.release(self.heads, self.rows)


@dataclass(frozen=True)
class Gathered:
    """The baskets that hold any coded item, a row each. Every search and every match starts from these."""

    engine: Engine
    tuning: Tuning
    codes: Table
    rows: Table
    sample_every: int
    """Above 1, the rows are a sample of one basket in this many. The codes still count the lines of all."""
    will_be_matched: bool

    def release_after_search(self) -> None:
        if not self.will_be_matched:
            self.engine.release(self.rows)

    def longest(self, count: int) -> Gathered:
        rows = self.engine.create("longest", f"{_STEPS}/longest", baskets=self.rows, count=count)
        return replace(self, rows=rows)

    def trimmed(self, needed: Table, required: int = 0, per_basket: bool = False) -> Baskets:
        """The baskets that meet the `required` constraints, without the items that are rarer than all needed ones."""
        extent = Extent.of(self.engine, needed)
        rows = self.engine.create(
            "baskets",
            f"{_STEPS}/trim",
            baskets=self.rows,
            needed=needed,
            has_tails=extent.segment_items > WORD,
            longest_short_tail=self.tuning.longest_short_tail,
            required=required,
            per_basket=per_basket,
        )
        heads = self.engine.create("heads", f"{_STEPS}/heads", baskets=rows, per_basket=per_basket, full_weight=None)
        return Baskets(rows, heads, extent, per_basket)


def gather(
    census: Census,
    codes: Table,
    tuning: Tuning,
    constrained: bool = False,
    per_basket: bool = False,
    sample_every: int = 1,
) -> Gathered:
    """If `constrained`, each row says which constraints it meets. If `per_basket`, it says which basket it is."""
    census.engine.stage("Gathering baskets")
    rows = census.engine.create(
        "all_baskets",
        f"{_STEPS}/gather",
        lines=census.lines,
        spellings=census.spellings,
        codes=codes,
        segmented=census.segmented,
        timed=census.time_type is not None,
        constrained=constrained,
        per_basket=per_basket,
        sample_every=sample_every,
    )
    return Gathered(census.engine, tuning, codes, rows, sample_every, will_be_matched=constrained or per_basket)
