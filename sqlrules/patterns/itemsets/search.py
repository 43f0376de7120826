"""Apriori, level by level, on baskets that are merged bit masks. docs/architecture.md follows an example through it.

Agrawal and Srikant, "Fast algorithms for mining association rules" (1994).
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlrules.engine.quoting import Table
from sqlrules.patterns import limits
from sqlrules.patterns.coding.baskets import Baskets, Gathered, Sizes
from sqlrules.patterns.coding.census import Census, promising_items
from sqlrules.patterns.coding.projection import Slots, project_further, project_on_anchors
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.itemsets.keys import check_keys
from sqlrules.patterns.itemsets.pairs import count_pairs

_STEPS = "patterns/itemsets/levels"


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


@dataclass
class Search:
    """One search, from the minimum counts in `segments`.

    It reads only the baskets that meet the `required` constraints, since no other holds an itemset that is wanted.
    With `item_limit` it is a short search, which takes only that many of each segment's first items.
    """

    census: Census
    gathered: Gathered
    goal: Goal
    required: int
    segments: Table
    item_limit: int | None = None

    def __post_init__(self) -> None:
        self.engine, self.tuning = self.gathered.engine, self.gathered.tuning
        self.levels: list[Table] = []
        self.min_count = 1

    def run(self) -> Levels:
        baskets, anchor_sums = self._count_items()
        sizes = baskets.sizes(self.engine)
        if self.goal.search_size > 1:
            self.engine.stage("Counting pairs")
            pairs = self._count_pairs(baskets, anchor_sums, sizes)
            if not self.item_limit:
                self.gathered.release_after_search()
            if self.goal.search_size > 2 and pairs.rows > 2:
                self._count_longer(baskets, Slots.of(self.engine, pairs))
        baskets.drop(self.engine)
        # A short search gives only a count, and pairs are counted without their keys.
        if not self.item_limit or len(self.levels) > 2:
            check_keys(self.engine, self.levels)
        return Levels(self.levels, self.segments, sizes.baskets)

    def _count_items(self) -> tuple[Baskets, Table]:
        """Level 1. Gives the baskets to search, and their anchor sums."""
        engine, with_pairs = self.engine, self.goal.search_size > 1
        self.engine.stage("Counting items")
        promising = self.gathered.codes
        if self.item_limit or self.segments != self.census.segments:
            promising = promising_items(engine, promising, self.segments, self.item_limit, self.gathered.sample_every)
        baskets = self.gathered.trimmed(promising)
        self.min_count = baskets.extent.min_count
        anchor_sums = baskets.anchor_sums(engine, with_pairs and not self.required)
        self.levels = [
            engine.create("level_1", f"{_STEPS}/items", anchor_sums=anchor_sums, codes=promising, salt=self.goal.salt)
        ]
        if self.required:
            baskets.drop(engine)
            with engine.job("constrained"):
                baskets = self.gathered.trimmed(promising, self.required)
                anchor_sums = baskets.anchor_sums(engine, with_pairs)
        return baskets, anchor_sums

    def _count_pairs(self, baskets: Baskets, anchor_sums: Table, sizes: Sizes) -> Table:
        """Level 2. Gives the pairs that the search goes on from."""
        items, ancestors = self.levels[0], self.census.ancestors
        while True:
            pairs = count_pairs(self.engine, baskets, anchor_sums, items, sizes, ancestors, self._room(), self.tuning)
            if accepted := self._accept(pairs):
                return accepted
            items = self._still_frequent(items, 1)

    def _count_longer(self, baskets: Baskets, slots: Slots) -> None:
        """Levels 3 and up: join and prune, project the baskets, count."""
        engine, words = self.engine, slots.words
        level = projected = earlier_candidates = None
        for size in range(3, self.goal.search_size + 1):
            self.engine.stage(f"Counting itemsets of {size} items")
            # Rows that share a key multiply at each level. Looking at every other level finds them while they are few.
            if size % 2:
                check_keys(engine, self.levels[-1:])
            level = level or engine.create("level_2_with_bits", f"{_STEPS}/compatible", slots=slots.table, words=words)
            candidates = engine.create(f"candidates_{size}", f"{_STEPS}/candidates", level=level, words=words)
            if not candidates.rows:
                return
            name = f"projected_{size}"
            if projected and earlier_candidates:
                projected = project_further(engine, name, projected, earlier_candidates, candidates, words, self.tuning)
            else:
                anchors = engine.view(
                    "anchors", "patterns/itemsets/projection/parents", candidates=candidates, words=words
                )
                projected = project_on_anchors(engine, name, baskets, slots, anchors, self.tuning, fewest_items=2)
                baskets.drop(engine)
            level, earlier_candidates = self._count_level(level, candidates, projected, slots), candidates
            if level.rows < 2:
                return

    def _count_level(self, level: Table, candidates: Table, projected: Table, slots: Slots) -> Table:
        """Gives the itemsets of the next level that the search goes on from."""
        size = len(self.levels) + 1
        is_packed = projected.rows > max(
            self.tuning.rows_to_pack, self.tuning.rows_to_pack_per_itemset * candidates.rows
        )
        while True:
            counted = self.engine.create(
                f"level_{size}",
                f"{_STEPS}/next_level",
                size=size,
                projected=projected,
                candidates=candidates,
                level=level,
                words=slots.words,
                packing=slots.packing if is_packed else None,
                min_count=self.min_count,
                limit=self._room(),
            )
            if accepted := self._accept(counted):
                return accepted
            level = self._still_frequent(level, size - 1)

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

    def _still_frequent(self, level: Table, size: int) -> Table:
        return self.engine.create(
            f"still_frequent_{size}", "patterns/itemsets/top/still_frequent", level=level, segments=self.segments
        )

    def _refuse_explosion(self, level: Table) -> None:
        sizes = [*(earlier.rows for earlier in self.levels), level.rows]
        if sum(sizes) > self.goal.max_itemsets:
            raise self._refusal(level)
        tuning, growth = self.tuning, level.rows / max(sizes[-2], 1)
        if growth > 1 and level.rows * max(growth, tuning.least_growth) ** tuning.levels_ahead > self.goal.max_itemsets:
            free_extensions = self.engine.fetch(
                f"{_STEPS}/free_extensions",
                level=level,
                parents=self.levels[-1],
                items=self.levels[0],
                ancestors=self.census.ancestors,
            )
            assured = limits.assured_itemsets(free_extensions, len(self.levels), self.goal)
            is_costly = len(sizes) == 2 and level.rows > tuning.pairs_to_probe and self.goal.search_size > 3
            if sum(sizes) + assured > self.goal.max_itemsets or (is_costly and self._longest_baskets_explode()):
                raise self._refusal(level, is_whole=True)

    def _longest_baskets_explode(self) -> bool:
        """Search the longest baskets alone. They hold the most itemsets, and what is frequent in them is so in all."""
        probed, baskets = self.tuning.probed_per_count * self.min_count, self.gathered.rows
        if probed >= self.tuning.most_probed_share * baskets.rows:
            return False
        try:
            with self.engine.job("probe"):
                self.engine.stage("Picking the longest baskets")
                levels = Search(
                    self.census, self.gathered.longest(probed), self.goal, self.required, self.segments
                ).run()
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
        self.engine.release(*{level, *self.levels, self.gathered.rows})
