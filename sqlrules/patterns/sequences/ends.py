"""Where in each sequence the occurrences of patterns end. A search counts from these ends what may come next.

An end is a row (pattern, sequence_id, step), and each class here serves one batch of sequences. Both grow patterns one
item at a time, as in Pei and others, "PrefixSpan" (2001).
"""

from abc import ABC, abstractmethod

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.sequences.batches import CodedLines
from sqlrules.patterns.sequences.goal import SequenceGoal
from sqlrules.patterns.tuning import Tuning

_FIRST, _ALL = "patterns/sequences/first_ends", "patterns/sequences/all_ends"


class Ends(ABC):
    engine: Engine
    events: Table
    """A row for each item of each step."""
    rows: Table
    """The ends of the patterns of one level. At the start, those are the single items."""

    @abstractmethod
    def item_counts(self) -> Table:
        """A view of (item, count)."""

    @abstractmethod
    def extension_counts(self, growing: Table, allowed: Table, size: int) -> Table:
        """(parent, item, is_new_step, count), for the extensions that no mask counts.

        `allowed` tells which may be frequent: the tail candidates for first ends, and the last level for all ends.
        """

    @abstractmethod
    def advance(self, children: Table, pairs: Table | None) -> None:
        """Move on to these patterns of the next level. If tail items still matter, `pairs` is level 2."""

    @abstractmethod
    def gaps(self, patterns: Table) -> Table:
        """(pattern, gap, sequences): how long the last step took to come, in the occurrence that ends first."""

    @abstractmethod
    def release(self) -> None: ...


class FirstEnds(Ends):
    """With one item a step and no bound on time, whatever follows any occurrence follows the first.

    So a pattern has one end in a sequence. Each event has a mask of the head items that come later, which counts those.
    The tail items are joined, but only where they make a frequent pair with the pattern's last item.
    """

    def __init__(
        self, engine: Engine, lines: CodedLines, batch: Table, codes: Table, tuning: Tuning, is_timed: bool
    ) -> None:
        self.engine, self._is_timed = engine, is_timed
        self.events = self._lookups = engine.create(
            "events", f"{_FIRST}/events", lines=lines, batch=batch, codes=codes, is_timed=is_timed
        )
        self.rows = engine.view(
            "ends_1", f"{_FIRST}/singles", events=self.events, before_all=lines.before_all, is_timed=is_timed
        )
        self._followers: Table | None = None
        self._block = None
        if lines.longest > tuning.block_steps:
            [longest] = engine.fetch_one(f"{_FIRST}/longest", events=self.events)
            self._block = tuning.block_steps if longest > tuning.block_steps else None
        if self._block:
            self._lookups = engine.create("lookups", f"{_FIRST}/lookups", events=self.events, block=self._block)

    def item_counts(self) -> Table:
        return self.engine.view("item_counts", f"{_FIRST}/item_counts", ends=self.rows)

    def extension_counts(self, growing: Table, allowed: Table, size: int) -> Table:
        if earlier := self._followers:
            self._followers = self.engine.create(
                "followers", f"{_FIRST}/live_followers", followers=earlier, candidates=allowed
            )
            self.engine.release(earlier)
            values = {"ends": self.rows, "followers": self._followers, "candidates": allowed}
            return self.engine.create(f"tail_counts_{size}", f"{_FIRST}/tail_counts", **values)
        # DuckDB counts in an array if the pairs of codes fit in this many bits.
        with self.engine.tuned(perfect_ht_threshold=23):
            values = {"ends": self.rows, "events": self.events, "growing": growing}
            return self.engine.create("tail_counts_2", f"{_FIRST}/tail_pairs", **values)

    def advance(self, children: Table, pairs: Table | None) -> None:
        engine, earlier = self.engine, self.rows
        if pairs and not self._followers:
            self._followers = engine.create(
                "followers", f"{_FIRST}/followers", ends=earlier, events=self.events, pairs=pairs
            )
        self.rows = engine.create(
            "ends",
            f"{_FIRST}/advance",
            ends=earlier,
            children=children,
            followers=self._followers if pairs else None,
            lookups=self._lookups,
            block=self._block,
            is_timed=self._is_timed,
        )
        engine.release(earlier)

    def gaps(self, patterns: Table) -> Table:
        return self.engine.create("gaps", f"{_FIRST}/gaps", ends=self.rows)

    def release(self) -> None:
        self.engine.release(*{self.rows, self.events, self._lookups, self._followers or self.events})


class AllEnds(Ends):
    """Keeps every step at which an occurrence ends, and how far the next step may lie from it."""

    def __init__(self, engine: Engine, lines: CodedLines, batch: Table, codes: Table, goal: SequenceGoal) -> None:
        self.engine, self._goal = engine, goal
        self.events = engine.create("events", f"{_ALL}/events", lines=lines, batch=batch, codes=codes, goal=goal)
        self.rows = engine.view("ends_1", f"{_ALL}/singles", events=self.events)
        self._earlier: list[Table] = []
        """The ends of the levels that a pattern's antecedent may be in."""

    def item_counts(self) -> Table:
        return self.engine.view("item_counts", f"{_ALL}/item_counts", events=self.events)

    def extension_counts(self, growing: Table, allowed: Table, size: int) -> Table:
        extended = self._extended(growing)
        return self.engine.create(f"counts_{size}", f"{_ALL}/counts", extended=extended, level=allowed, size=size)

    def advance(self, children: Table, pairs: Table | None) -> None:
        extended = self._extended(self.engine.view("parents", f"{_ALL}/parents", children=children))
        self._earlier.append(self.rows)
        self.rows = self.engine.create("ends", f"{_ALL}/advance", extended=extended, children=children)
        if len(self._earlier) > self._goal.max_step_size:
            self.engine.release(self._earlier.pop(0))

    def gaps(self, patterns: Table) -> Table:
        return self.engine.create("gaps", f"{_ALL}/gaps", ends=self.rows, earlier=self._earlier, patterns=patterns)

    def release(self) -> None:
        self.engine.release(self.rows, self.events, *self._earlier)

    def _extended(self, growing: Table) -> Table:
        values = {"ends": self.rows, "events": self.events, "growing": growing, "goal": self._goal}
        return self.engine.view("extended", f"{_ALL}/extended", **values)
