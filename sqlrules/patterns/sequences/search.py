"""Finds the frequent patterns level by level. Level k holds those of k items, in however many steps.

The pruning is that of Srikant and Agrawal, "Mining sequential patterns" (1996): it holds under gaps and windows too.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.masks import Packing
from sqlrules.patterns.goal import MOST_TIES
from sqlrules.patterns.sequences import limits
from sqlrules.patterns.sequences.ends import Ends
from sqlrules.patterns.sequences.goal import SequenceGoal
from sqlrules.patterns.tuning import Tuning

_STEPS, _FIRST = "patterns/sequences/levels", "patterns/sequences/first_ends"


@dataclass
class Search:
    """Afterwards, `levels` has the frequent patterns, and `segments` the final minimum counts."""

    engine: Engine
    batches: Sequence[Ends]
    codes: Table
    segments: Table
    goal: SequenceGoal
    tuning: Tuning
    required: int = 0
    """The constraints that a pattern must meet to count for the top."""
    levels: list[Table] = field(default_factory=list)
    min_count: int = 1
    dropped_ties: bool = False
    stopped_at: int | None = None
    """For a run with no threshold, the last level before ties would have crowded out the rest."""

    def run(self) -> None:
        engine = self.engine
        engine.stage("Counting items")
        self._use(self.segments)
        counts = [batch.item_counts() for batch in self.batches]
        self.levels = [engine.create("level_1", f"{_STEPS}/items", counts=counts, codes=self.codes)]
        self._last_pattern, self._has_tails = self.codes.rows, True
        while self.levels[-1].rows and self._grow():
            pass
        if self.goal.top:
            self.levels = [self._still_frequent(level) for level in self.levels]
        self.levels = [self.levels[0], *(level for level in self.levels[1:] if level.rows)]

    def _grow(self) -> bool:
        """Add a level, and say whether there may be another."""
        engine, level, size = self.engine, self.levels[-1], len(self.levels)
        uses_siblings, tail_candidates = not self.goal.needs_all_ends, None
        self._has_tails = self._has_tails and uses_siblings
        if self._has_tails and size > 1:
            tail_candidates = engine.create(f"tail_candidates_{size + 1}", f"{_FIRST}/tail_candidates", level=level)
        values = {"level": level, "goal": self.goal, "uses_siblings": uses_siblings, "tail_candidates": tail_candidates}
        growing = engine.create(f"growing_{size}", f"{_STEPS}/growing", **values)
        if not growing.rows:
            return False
        engine.stage(f"Counting patterns of {size + 1} items")
        for batch in self.batches if size > 1 else ():
            batch.advance(growing, self.levels[1] if self._has_tails else None)
        return self._accept(self._next_level(growing, tail_candidates or level))

    def _next_level(self, growing: Table, allowed: Table) -> Table:
        counts = [] if self.goal.needs_all_ends else [self._head_counts(growing)]
        has_more = self.goal.needs_all_ends or self._has_tails
        if has_more and counts and self.goal.top and len(self.levels) == 1:
            # Pairs with a head item raise the count, which rules out most tail items before they are paired.
            self._use(self._raised(self._level_from(counts), drops_ties=False))
            growing = self._still_frequent(growing)
        if has_more:
            size = len(self.levels) + 1
            counts += [batch.extension_counts(growing, allowed, size) for batch in self.batches]
        level = self._level_from(counts)
        self.engine.release(*counts)
        return level

    def _head_counts(self, growing: Table) -> Table:
        largest, candidates, mean, self._has_tails = self.engine.fetch_one(f"{_FIRST}/candidates", growing=growing)
        slots = int(candidates).bit_length()
        return self.engine.create(
            f"head_counts_{len(self.levels) + 1}",
            f"{_FIRST}/head_counts",
            ends=[batch.rows for batch in self.batches],
            growing=growing,
            items=self.levels[0],
            slots=slots,
            packing=Packing.of(slots, largest),
            is_merged=mean < self.tuning.candidates_to_merge,
            min_count=self.min_count,
        )

    def _level_from(self, counts: Sequence[Table]) -> Table:
        size = len(self.levels) + 1
        return self.engine.create(
            f"level_{size}",
            f"{_STEPS}/next_level",
            size=size,
            counts=counts,
            level=self.levels[-1],
            segments=self.segments,
            min_count=self.min_count,
            last_pattern=self._last_pattern,
            limit=None if self.goal.top else self.goal.max_itemsets + 1,
        )

    def _accept(self, level: Table) -> bool:
        """Add a level, unless the search should end without it."""
        goal = self.goal
        self._last_pattern += level.rows
        if goal.top:
            before = self.segments
            self._use(self._raised(level, drops_ties=True))
            if self.dropped_ties and goal.is_automatic and goal.max_step_size == 1 and len(self.levels) > 1:
                self.stopped_at = len(self.levels)
                self._use(before)
                return False
            level = self._still_frequent(level)
        self.levels.append(level)
        limits.refuse_explosion([level.rows for level in self.levels], goal, self.min_count, self.tuning)
        return True

    def _raised(self, level: Table, drops_ties: bool) -> Table:
        top = self.goal.top or 0
        return self.engine.create(
            "segments",
            "patterns/raise_min_count",
            levels=[*self.levels[1:], level],
            segments=self.segments,
            required=self.required,
            top=top,
            most_with_ties=max(MOST_TIES * top, 1000) if drops_ties else None,
        )

    def _use(self, segments: Table) -> None:
        self.segments = segments
        self.min_count, self.dropped_ties = self.engine.fetch_one(f"{_STEPS}/thresholds", segments=segments)

    def _still_frequent(self, level: Table) -> Table:
        return self.engine.create("still_frequent", f"{_STEPS}/still_frequent", level=level, segments=self.segments)
