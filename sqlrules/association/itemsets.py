"""Apriori, level by level, on baskets that are merged bit masks."""

from dataclasses import dataclass

from sqlrules.association import limits
from sqlrules.association.baskets import Baskets, CodedSource
from sqlrules.association.goal import Goal
from sqlrules.association.pairs import count_pairs
from sqlrules.association.projection import Slots, project_further, project_on_anchors
from sqlrules.engine.quoting import Table
from sqlrules.errors import LimitError

_STEPS = "association/itemsets"
_MOST_TIES = 10
_ROWS_TO_PACK = 2000
_ROWS_PER_CANDIDATE = 3
_PAIRS_TO_PROBE = 200_000
_PROBED_PER_COUNT = 30


@dataclass(frozen=True)
class Levels:
    tables: list[Table]
    """The frequent itemsets of 1, 2, ... items. Under --top, early levels hold some that later fell short."""
    segments: Table
    """With their final minimum counts."""
    basket_sizes: dict[int, int]
    """How many baskets hold each number of frequent items."""
    tied_items: list[object]
    """The items of the itemsets that --top dropped because too many tied."""


class Search:
    """With roles, only the baskets that have them all are searched: no other holds an itemset that is wanted.

    `segments` holds the minimum counts to start at. With `few`, only so many of the commonest items are searched.
    """

    def __init__(self, coded: CodedSource, goal: Goal, roles: int, segments: Table, few: int | None = None) -> None:
        self.coded, self.goal, self.roles, self.segments, self.few = coded, goal, roles, segments, few
        self.engine = coded.run.engine
        self.levels: list[Table] = []
        self.counted: list[Table] = []
        """The levels from 2 up as they were counted, before --top raised the minimum count."""
        self.min_count = 1

    @property
    def found(self) -> int:
        """Under --top, the itemsets of two or more items that have been counted."""
        return sum(level.rows for level in self.counted)

    def run(self) -> Levels:
        baskets, anchor_sums = self._count_items()
        sizes = baskets.sizes(self.engine)
        if self.goal.search_size > 1:
            self.coded.run.stage("Counting pairs")
            ancestors = self.coded.census.source.ancestors
            pairs, sifted = count_pairs(
                self.engine, baskets, anchor_sums, self.levels[0], sizes, ancestors, self._room()
            )
            pairs = self._accept(pairs)
            if not self.few:
                self.coded.release_after_search()
            if self.goal.search_size > 2 and pairs.rows > 2:
                self._count_longer(baskets, Slots.of(self.engine, pairs), sifted)
        baskets.drop(self.engine)
        return Levels(self.levels, self.segments, sizes.baskets, self._tied_items())

    def _count_items(self) -> tuple[Baskets, Table]:
        """Level 1. Gives the baskets to search, and their anchor sums."""
        engine, with_pairs = self.engine, self.goal.search_size > 1
        self.coded.run.stage("Counting items")
        promising = self.coded.codes
        if self.few or self.segments != self.coded.census.segments:
            promising = self.coded.census.promising(promising, self.segments, self.few, self.coded.one_in)
        baskets = self.coded.trimmed(promising)
        self.min_count = baskets.extent.min_count
        anchor_sums = baskets.anchor_sums(engine, with_pairs and not self.roles)
        self.levels = [engine.create("level_1", f"{_STEPS}/items", anchor_sums=anchor_sums, codes=promising)]
        if self.roles:
            baskets.drop(engine)
            baskets = self.coded.trimmed(promising, self.roles)
            anchor_sums = baskets.anchor_sums(engine, with_pairs)
        return baskets, anchor_sums

    def _count_longer(self, baskets: Baskets, slots: Slots, sifted: Table | None) -> None:
        """Levels 3 and up: join and prune, project the baskets, count."""
        engine, words = self.engine, slots.words
        level = engine.create("level_2", f"{_STEPS}/compatible", slots=slots.table, words=words)
        projected = earlier_candidates = None
        for size in range(3, self.goal.search_size + 1):
            self.coded.run.stage(f"Counting itemsets of {size} items")
            candidates = engine.create(f"candidates_{size}", f"{_STEPS}/candidates", level=level, words=words)
            if not candidates.rows:
                return
            if projected and earlier_candidates:
                projected = project_further(engine, projected, earlier_candidates, candidates, words)
            else:
                classes = engine.view("anchors", f"{_STEPS}/classes", candidates=candidates, words=words)
                projected = project_on_anchors(engine, baskets, slots, classes, fewest_bits=2, tail_pairs=sifted)
                baskets.drop(engine)
                if sifted:
                    engine.release(sifted)
            has_long_classes = projected.rows > max(_ROWS_TO_PACK, _ROWS_PER_CANDIDATE * candidates.rows)
            counted = engine.create(
                f"level_{size}",
                f"{_STEPS}/next_level",
                size=size,
                projected=projected,
                candidates=candidates,
                level=level,
                words=words,
                packing=slots.packing if has_long_classes else None,
                min_count=self.min_count,
                limit=self._room(),
            )
            level, earlier_candidates = self._accept(counted), candidates
            if level.rows < 2:
                return

    def _accept(self, level: Table) -> Table:
        """Add a level that has been counted, and give those of its itemsets that the search goes on from."""
        if not self.goal.top:
            self._refuse_explosion(level)
        elif len(self.levels) < self.goal.max_size:
            self.counted.append(level)
            level = self._raise_min_count(level, self.goal.top)
        self.levels.append(level)
        return level

    def _raise_min_count(self, level: Table, top: int) -> Table:
        if self.found < top:
            return level
        self.segments = self.engine.create(
            "segments",
            f"{_STEPS}/raise_min_count",
            levels=self.counted,
            segments=self.segments,
            segmented=self.coded.census.segmented,
            roles=self.roles,
            top=top,
            most_with_ties=None if self.few else _MOST_TIES * top,
        )
        return self.engine.create("most_frequent", f"{_STEPS}/still_frequent", found=level, segments=self.segments)

    def _tied_items(self) -> list[object]:
        if self.few or self.found <= _MOST_TIES * (self.goal.top or 0):
            return []
        tied = self.engine.fetch(
            f"{_STEPS}/tied_items", levels=self.counted, segments=self.segments, items=self.levels[0]
        )
        return [item for (item,) in tied]

    def _room(self) -> int | None:
        """One more than the itemsets that the limit still allows. --top bounds them by itself."""
        return None if self.goal.top else max(self.goal.max_itemsets - sum(level.rows for level in self.levels), 0) + 1

    def _refuse_explosion(self, level: Table) -> None:
        sizes = [*(earlier.rows for earlier in self.levels), level.rows]
        if sum(sizes) > self.goal.max_itemsets:
            raise self._refusal(sizes[:-1])
        # The proof costs a sort, so it is tried only where five more levels of growth could reach the limit.
        growth = level.rows / max(sizes[-2], 1)
        if growth > 1 and level.rows * max(growth, 2) ** 5 > self.goal.max_itemsets:
            free_extensions = self.engine.fetch(
                f"{_STEPS}/free_extensions",
                level=level,
                parents=self.levels[-1],
                items=self.levels[0],
                ancestors=self.coded.census.source.ancestors,
            )
            assured = limits.assured_itemsets(free_extensions, len(self.levels), self.goal)
            is_costly = len(sizes) == 2 and level.rows > _PAIRS_TO_PROBE and self.goal.search_size > 3
            if sum(sizes) + assured > self.goal.max_itemsets or (is_costly and self._longest_baskets_explode()):
                raise self._refusal(sizes)

    def _longest_baskets_explode(self) -> bool:
        """What is frequent in a few baskets is frequent in all, and at a low count the longest few hold the most."""
        few = _PROBED_PER_COUNT * self.min_count
        if few > self.coded.rows.rows / 100:
            return False
        try:
            levels = Search(self.coded.longest(few), self.goal, self.roles, self.segments).run()
        except LimitError:
            return True
        self.engine.release(*levels.tables)
        return False

    def _refusal(self, sizes: list[int]) -> LimitError:
        return limits.too_many_itemsets(sizes, self.goal, self.min_count)
