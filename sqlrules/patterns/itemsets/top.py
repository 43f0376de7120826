"""The search for the most frequent itemsets, which raises its minimum count after each level."""

from dataclasses import replace

from sqlrules.engine.quoting import Table
from sqlrules.patterns import limits
from sqlrules.patterns.goal import MOST_TIES, NEARLY_ALL
from sqlrules.patterns.itemsets.search import Levels, Search

_STEPS = "patterns/itemsets/top"
_CANDIDATES_PER_ITEMSET = 2
"""A level is refused if it would try more than this many candidates for each itemset that the limit allows."""


class TopSearch(Search):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.top = self.goal.top or 0
        self.most_held = max(self.goal.max_itemsets, self.tuning.least_room)
        self.counted: list[Table] = []
        """The levels that are ranked, as they were counted before the minimum count rose."""

    @property
    def found(self) -> int:
        """The itemsets that have been counted and are long enough to rank."""
        return sum(level.rows for level in self.counted)

    def run(self) -> Levels:
        return replace(super().run(), tied_items=self._tied_items())

    def _room(self) -> int:
        if self.required or not self._is_ranked(len(self.levels) + 1):
            return self.most_held + 1
        # A level that has more is sure to raise the count.
        with_ties = MOST_TIES * self.top * self.segments.rows
        return min(max(with_ties, self.tuning.least_room), self.most_held) + 1

    def _accept(self, level: Table) -> Table | None:
        """A level that was cut short can still raise the minimum count, and then it is counted again."""
        size, kept = len(self.levels) + 1, level
        is_ranked, is_cut_short = self._is_ranked(size), level.rows == self._room()
        # Only pairs get a second count when they pass the limit itself, since no smaller size would give rules.
        if size > 2 and level.rows > self.most_held > self.tuning.least_room:
            raise self._refusal(level)
        if is_ranked and self.found + level.rows >= self.top:
            # A short search leaves its ties for the full one, which names them.
            self._raise_min_count(level, drops_ties=is_cut_short or not self.item_limit)
            self._refuse_padding(level)
            kept = self._still_frequent(level, size)
        if is_cut_short:
            if kept.rows > level.rows / 2:
                raise self._refusal(level)
            self.engine.release(level, kept)
            return None
        self.counted += [level] * is_ranked
        self.levels.append(kept)
        self._refuse_full_top()
        if size < self.goal.search_size:
            self._refuse_costly_level(kept)
        return kept

    def _is_ranked(self, size: int) -> bool:
        return self.goal.min_rule_size <= size <= self.goal.max_size

    def _raise_min_count(self, level: Table, drops_ties: bool) -> None:
        self.segments = self.engine.create(
            f"segments_after_level_{len(self.levels) + 1}",
            "patterns/raise_min_count",
            levels=[*self.counted, level],
            segments=self.segments,
            required=self.required,
            top=self.top,
            most_with_ties=MOST_TIES * self.top if drops_ties else None,
        )

    def _refuse_padding(self, level: Table) -> None:
        # A level that is small beside the top cannot crowd it.
        if not self.goal.refuses_padding or level.rows <= (1 - NEARLY_ALL) * self.top:
            return
        (crowded,) = self.engine.fetch_one(
            f"{_STEPS}/crowded",
            levels=[*self.levels, level],
            segments=self.segments,
            required=self.required,
            top=self.top,
            min_size=self.goal.min_rule_size,
            share=NEARLY_ALL,
            salt=self.goal.salt,
        )
        if crowded:
            self._give_up(level)
            raise limits.CrowdedError("The top is full of padded itemsets.", size=len(self.levels) + 1)

    def _refuse_full_top(self) -> None:
        """Earlier levels hold itemsets that have fallen short since, so those are dropped before a refusal."""
        if sum(level.rows for level in self.levels[1:]) > self.most_held:
            self.levels[1:-1] = [self._still_frequent(level, size) for size, level in enumerate(self.levels[1:-1], 2)]
            if sum(level.rows for level in self.levels[1:]) > self.most_held:
                raise self._refusal(self.levels.pop())

    def _refuse_costly_level(self, level: Table) -> None:
        """The count rises only once a level has been counted, so its candidates are what the limit must bound."""
        most = _CANDIDATES_PER_ITEMSET * self.most_held
        # A smaller level has too few candidates, even if all its items meet each other.
        if level.rows**1.5 > most and self.engine.fetch_one(f"{_STEPS}/sibling_pairs", level=level)[0] > most:
            sizes = [earlier.rows for earlier in self.levels]
            self._give_up(level)
            raise limits.too_many_candidates(sizes, self.goal, self.min_count)

    def _tied_items(self) -> list[object]:
        if self.item_limit or self.found <= MOST_TIES * self.top:
            return []
        tied = self.engine.fetch(
            f"{_STEPS}/tied_items", levels=self.counted, segments=self.segments, items=self.levels[0]
        )
        return [item for (item,) in tied]

    def _give_up(self, level: Table) -> None:
        super()._give_up(level)
        self.engine.release(*self.counted)
