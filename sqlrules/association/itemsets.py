"""Apriori, level by level, on baskets that are merged bit masks."""

from dataclasses import dataclass, replace
from math import isqrt

from sqlrules.association import limits
from sqlrules.association.baskets import Baskets, CodedSource
from sqlrules.association.goal import Goal
from sqlrules.association.pairs import count_pairs
from sqlrules.association.projection import Slots, project_on_anchors
from sqlrules.engine.quoting import Table
from sqlrules.errors import LimitError

_STEPS = "association/itemsets"
_MOST_TIES = 10
_ALARMING_GROWTH = 2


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


def find_itemsets(coded: CodedSource, goal: Goal, roles: int) -> Levels:
    """With roles, only the baskets that have them all are searched: no other holds an itemset that is wanted."""
    segments = coded.segments(goal.min_support, goal.min_count)
    if goal.top:
        # A short search among the first few items finds a safe count at which to start the real one.
        few = 2 * isqrt(2 * goal.top) + 2
        if coded.codes.rows > few * segments.rows:
            size = min(goal.max_size, 2 + bool(roles))
            segments = _Search(coded, replace(goal, search_size=size), roles, segments, few).run().segments
    return _Search(coded, goal, roles, segments).run()


class _Search:
    def __init__(self, coded: CodedSource, goal: Goal, roles: int, segments: Table, few: int | None = None) -> None:
        self.coded, self.goal, self.roles, self.segments, self.few = coded, goal, roles, segments, few
        self.engine = coded.run.engine
        self.levels: list[Table] = []
        self.counted: list[Table] = []
        """The levels from 2 up as they were counted, before --top raised the minimum count."""
        self.min_count = 1

    def run(self) -> Levels:
        baskets = self._count_items()
        sizes = self.engine.fetch("association/baskets/sizes", baskets=baskets.rows)
        if self.goal.search_size > 1:
            self._count_larger(baskets, tail_pairs=int(sum(pairs for _, _, pairs in sizes)))
        return Levels(self.levels, self.segments, {size: count for size, count, _ in sizes}, self._tied_items())

    def _count_items(self) -> Baskets:
        self.coded.run.stage("Counting items")
        promising = self.engine.create(
            "promising_items",
            "association/baskets/promising",
            codes=self.coded.codes,
            segments=self.segments,
            most=self.few,
        )
        baskets = self.coded.trimmed(promising)
        self.min_count = baskets.extent.min_count
        self.levels = [
            self.engine.create("level_1", f"{_STEPS}/items", occurrences=baskets.occurrences, codes=promising)
        ]
        if self.roles:
            baskets.drop(self.engine)
            baskets = self.coded.trimmed(promising, self.roles)
        return baskets

    def _count_larger(self, baskets: Baskets, tail_pairs: int) -> None:
        engine = self.engine
        self.coded.run.stage("Counting pairs")
        pairs, sifted = count_pairs(
            engine, baskets, self.levels[0], tail_pairs, self.coded.source.ancestors, self._room()
        )
        pairs = self._accept(pairs)
        if self.goal.search_size == 2 or pairs.rows < 2:
            return
        slots = Slots.of(engine, pairs)
        words, level = slots.words, slots.table
        compatible = engine.create("compatible", f"{_STEPS}/compatible", slots=level, words=words)
        earlier: tuple[Table, Table] | None = None
        for size in range(3, self.goal.search_size + 1):
            self.coded.run.stage(f"Counting itemsets of {size} items")
            candidates = engine.create(
                f"candidates_{size}", f"{_STEPS}/candidates", level=level, compatible=compatible, words=words
            )
            if not candidates.rows:
                break
            classes = engine.view(f"classes_{size}", f"{_STEPS}/classes", candidates=candidates, words=words)
            if earlier:
                projected = engine.create(
                    f"projected_{size}",
                    f"{_STEPS}/project",
                    projected=earlier[0],
                    candidates=earlier[1],
                    classes=classes,
                    words=words,
                    carried=[],
                    fewest_bits=2,
                )
                engine.drop(*earlier)
            else:
                projected = project_on_anchors(engine, baskets, slots, classes, fewest_bits=2, tail_pairs=sifted)
                baskets.drop(engine)
            counted = engine.create(
                f"level_{size}",
                f"{_STEPS}/next_level",
                size=size,
                projected=projected,
                candidates=candidates,
                level=level,
                words=words,
                packing=slots.packing,
                limit=self._room(),
            )
            level, earlier = self._accept(counted), (projected, candidates)
            if level.rows < 2:
                break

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
        if sum(table.rows for table in self.counted) < top:
            return level
        self.segments = self.engine.create(
            "segments",
            f"{_STEPS}/raise_min_count",
            levels=self.counted,
            segments=self.segments,
            segmented=self.coded.segmented,
            roles=self.roles,
            top=top,
            most_with_ties=None if self.few else _MOST_TIES * top,
        )
        return self.engine.create("most_frequent", f"{_STEPS}/still_frequent", found=level, segments=self.segments)

    def _tied_items(self) -> list[object]:
        if self.few or sum(table.rows for table in self.counted) <= _MOST_TIES * (self.goal.top or 0):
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
        # The proof costs a sort, so it is tried only where growth at this pace could reach the limit.
        growth = level.rows / max(sizes[-2], 1)
        if growth >= _ALARMING_GROWTH and level.rows * growth**5 > self.goal.max_itemsets:
            free_extensions = self.engine.fetch(
                f"{_STEPS}/free_extensions",
                level=level,
                parents=self.levels[-1],
                items=self.levels[0],
                ancestors=self.coded.source.ancestors,
            )
            assured = limits.assured_itemsets(free_extensions, len(self.levels), self.goal)
            if sum(sizes) + assured > self.goal.max_itemsets:
                raise self._refusal(sizes)

    def _refusal(self, sizes: list[int]) -> LimitError:
        return limits.too_many_itemsets(sizes, self.goal, self.min_count)
