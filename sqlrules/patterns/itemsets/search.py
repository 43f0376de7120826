"""Apriori, level by level, on baskets that are merged bit masks."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlrules.engine.quoting import Table
from sqlrules.patterns import limits
from sqlrules.patterns.coding.baskets import Baskets, CodedSource, Sizes
from sqlrules.patterns.coding.projection import Slots, project_further, project_on_anchors
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.itemsets.keys import check_keys
from sqlrules.patterns.itemsets.pairs import count_pairs

_STEPS = "patterns/itemsets"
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
    tied_items: Sequence[object] = ()
    """The items of the itemsets that --top dropped because too many tied."""


class Search:
    """With roles, only the baskets that have them all are searched: no other holds an itemset that is wanted.

    `segments` holds the minimum counts to start at. With `few`, only so many of the commonest items are searched.
    """

    def __init__(self, coded: CodedSource, goal: Goal, roles: int, segments: Table, few: int | None = None) -> None:
        self.coded, self.goal, self.roles, self.segments, self.few = coded, goal, roles, segments, few
        self.engine = coded.engine
        self.levels: list[Table] = []
        self.min_count = 1

    def run(self) -> Levels:
        baskets, anchor_sums = self._count_items()
        sizes = baskets.sizes(self.engine)
        if self.goal.search_size > 1:
            self.engine.stage("Counting pairs")
            pairs, sifted = self._count_pairs(baskets, anchor_sums, sizes)
            if not self.few:
                self.coded.release_after_search()
            if self.goal.search_size > 2 and pairs.rows > 2:
                self._count_longer(baskets, Slots.of(self.engine, pairs), sifted)
        baskets.drop(self.engine)
        # A short search gives only a count, and pairs are counted without their keys.
        if not self.few or len(self.levels) > 2:
            check_keys(self.engine, self.levels)
        return Levels(self.levels, self.segments, sizes.baskets)

    def _count_items(self) -> tuple[Baskets, Table]:
        """Level 1. Gives the baskets to search, and their anchor sums."""
        engine, with_pairs = self.engine, self.goal.search_size > 1
        self.engine.stage("Counting items")
        promising = self.coded.codes
        if self.few or self.segments != self.coded.census.segments:
            promising = self.coded.census.promising(promising, self.segments, self.few, self.coded.one_in)
        baskets = self.coded.trimmed(promising)
        self.min_count = baskets.extent.min_count
        anchor_sums = baskets.anchor_sums(engine, with_pairs and not self.roles)
        self.levels = [
            engine.create("level_1", f"{_STEPS}/items", anchor_sums=anchor_sums, codes=promising, salt=self.goal.salt)
        ]
        if self.roles:
            baskets.drop(engine)
            baskets = self.coded.trimmed(promising, self.roles)
            anchor_sums = baskets.anchor_sums(engine, with_pairs)
        return baskets, anchor_sums

    def _count_pairs(self, baskets: Baskets, anchor_sums: Table, sizes: Sizes) -> tuple[Table, Table | None]:
        """Level 2. Gives the pairs that the search goes on from, and their sifted occurrences."""
        items, ancestors = self.levels[0], self.coded.census.source.ancestors
        while True:
            pairs, sifted = count_pairs(self.engine, baskets, anchor_sums, items, sizes, ancestors, self._room())
            if accepted := self._accept(pairs):
                return accepted, sifted
            items = self._still_frequent(items)

    def _count_longer(self, baskets: Baskets, slots: Slots, sifted: Table | None) -> None:
        """Levels 3 and up: join and prune, project the baskets, count."""
        engine, words = self.engine, slots.words
        level = projected = earlier_candidates = None
        for size in range(3, self.goal.search_size + 1):
            self.engine.stage(f"Counting itemsets of {size} items")
            # Rows that share a key multiply at each level. Looking at every other level finds them while they are few.
            if size % 2:
                check_keys(engine, self.levels[-1:])
            level = level or engine.create("level_2", f"{_STEPS}/compatible", slots=slots.table, words=words)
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
            level, earlier_candidates = self._count_level(level, candidates, projected, slots), candidates
            if level.rows < 2:
                return

    def _count_level(self, level: Table, candidates: Table, projected: Table, slots: Slots) -> Table:
        """Gives the itemsets of the next level that the search goes on from."""
        size = len(self.levels) + 1
        has_long_classes = projected.rows > max(_ROWS_TO_PACK, _ROWS_PER_CANDIDATE * candidates.rows)
        while True:
            counted = self.engine.create(
                f"level_{size}",
                f"{_STEPS}/next_level",
                size=size,
                projected=projected,
                candidates=candidates,
                level=level,
                words=slots.words,
                packing=slots.packing if has_long_classes else None,
                min_count=self.min_count,
                limit=self._room(),
            )
            if accepted := self._accept(counted):
                return accepted
            level = self._still_frequent(level)

    def _room(self) -> int:
        """One more than the itemsets that the next level may hold."""
        return max(self.goal.max_itemsets - sum(level.rows for level in self.levels), 0) + 1

    def _accept(self, level: Table) -> Table | None:
        """Add a level that has been counted, and give those of its itemsets that the search goes on from.

        None asks for the level to be counted again, since the minimum count has risen.
        """
        self._refuse_explosion(level)
        self.levels.append(level)
        return level

    def _still_frequent(self, level: Table) -> Table:
        return self.engine.create("most_frequent", f"{_STEPS}/still_frequent", found=level, segments=self.segments)

    def _refuse_explosion(self, level: Table) -> None:
        sizes = [*(earlier.rows for earlier in self.levels), level.rows]
        if sum(sizes) > self.goal.max_itemsets:
            raise self._refusal(level)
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
                raise self._refusal(level, is_whole=True)

    def _longest_baskets_explode(self) -> bool:
        """What is frequent in a few baskets is frequent in all, and at a low count the longest few hold the most."""
        few = _PROBED_PER_COUNT * self.min_count
        if few > self.coded.rows.rows / 100:
            return False
        try:
            levels = Search(self.coded.longest(few), self.goal, self.roles, self.segments).run()
        except limits.TooManyError:
            return True
        self.engine.release(*levels.tables)
        return False

    def _refusal(self, level: Table, is_whole: bool = False) -> limits.TooManyError:
        sizes = [earlier.rows for earlier in self.levels] + [level.rows] * is_whole
        self._give_up(level)
        return limits.too_many_itemsets(sizes, self.goal, self.min_count, len(self.levels) + 1)

    def _give_up(self, level: Table) -> None:
        """Make sure that no collision is to blame, and free the memory for another search."""
        check_keys(self.engine, self.levels)
        self.engine.release(*{level, *self.levels, self.coded.rows})
