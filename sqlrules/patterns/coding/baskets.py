"""Turns basket lines into coded baskets: a mask of the most frequent items, and a list of codes for the rest."""

from copy import copy
from dataclasses import dataclass

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.coding.masks import WORD, Packing


@dataclass(frozen=True)
class Extent:
    """How far the items that a job needs reach."""

    items: int
    last_code: int
    widest: int
    """The most items in one segment."""
    most_lines: int
    min_count: int
    """The lowest of the segments' minimum counts."""

    @classmethod
    def of(cls, engine: Engine, codes: Table) -> "Extent":
        return cls(*engine.fetch_one("patterns/coding/extent", needed=codes))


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
    carried: list[Sql]
    """Columns that follow each basket through every step. Baskets that carry their key never merge."""

    @property
    def head_items(self) -> int:
        return min(self.extent.widest, WORD)

    @property
    def has_tails(self) -> bool:
        return self.extent.widest > WORD

    @property
    def packing(self) -> Packing:
        return Packing.of(self.head_items, self.extent.most_lines)

    def sizes(self, engine: Engine) -> Sizes:
        rows = engine.fetch("patterns/coding/sizes", baskets=self.rows)
        return Sizes({row[0]: row[1] for row in rows}, sum(row[2] for row in rows), sum(row[3] for row in rows) // 2)

    def anchor_sums(self, engine: Engine, with_pairs: bool) -> Table:
        """Each item's count and, with pairs, the packed counts of its pairs with head items."""
        packing = self.packing if with_pairs else None
        return engine.create("anchor_sums", "patterns/coding/anchor_sums", baskets=self, packing=packing)

    def tail_pairs(self, engine: Engine, anchors: Table | None = None, width: int | None = None) -> Table:
        """A view of every pair of tail items in every basket, or of those with the given anchors.

        With the width of a sieve, each pair has its cell too.
        """
        return engine.view(
            "tail_pairs",
            "patterns/itemsets/tail_pairs",
            baskets=self.rows,
            anchors=anchors,
            width=width,
            carried=self.carried,
        )

    def drop(self, engine: Engine) -> None:
        engine.release(self.heads, self.rows)


class CodedSource:
    """The baskets of the source that hold any coded item, a row each."""

    def __init__(
        self, census: Census, codes: Table, with_roles: bool = False, keyed: bool = False, one_in: int = 1
    ) -> None:
        """With `one_in`, just a sample of them. Its codes still count the lines of all."""
        self.census, self.engine, self.codes, self.one_in = census, census.engine, codes, one_in
        self._will_be_matched = with_roles or keyed
        self.engine.stage("Gathering baskets")
        self.rows = self.engine.create(
            "all_baskets",
            "patterns/coding/gather",
            lines=census.source.lines,
            spellings=census.spellings,
            codes=codes,
            segmented=census.segmented,
            constrained=with_roles,
            keyed=keyed,
            one_in=one_in,
        )

    def release_after_search(self) -> None:
        if not self._will_be_matched:
            self.engine.release(self.rows)

    def longest(self, count: int) -> "CodedSource":
        few = copy(self)
        few.rows = self.engine.create("longest", "patterns/coding/longest", baskets=self.rows, count=count)
        return few

    def trimmed(self, needed: Table, roles: int = 0, keyed: bool = False) -> Baskets:
        """The baskets that have all the roles, without the items that are rarer than all the needed ones."""
        engine = self.engine
        carried = [Sql("basket")] if keyed else []
        extent = Extent.of(engine, needed)
        rows = engine.create(
            "baskets",
            "patterns/coding/trim",
            baskets=self.rows,
            needed=needed,
            has_tails=extent.widest > WORD,
            roles=roles,
            carried=carried,
        )
        heads = engine.create("heads", "patterns/coding/heads", baskets=rows, carried=carried)
        return Baskets(rows, heads, extent, carried)
