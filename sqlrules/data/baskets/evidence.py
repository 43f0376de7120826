"""What a source's cells say about the part that each column plays."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlrules.engine.base import Engine
from sqlrules.sources.opened import Source

SAMPLE_ROWS = 10_000


class Count(NamedTuple):
    """Of one column, or of several taken together."""

    rows: int
    filled: int
    distinct: int

    @property
    def repeats(self) -> bool:
        return self.distinct < self.filled

    @property
    def is_row_id(self) -> bool:
        return self.distinct == self.rows


class Traits(NamedTuple):
    runs: int
    """How often the value differs from the one above."""
    words: int
    """How many cells start with something other than a digit."""
    lists: int
    """How many cells look like a list of items."""


class Evidence:
    def __init__(self, engine: Engine, source: Source) -> None:
        self._engine, self._source = engine, source
        self._counts: dict[tuple[tuple[str, ...], bool], Count] = {}

    def counts(self, groups: Iterable[Sequence[str]], in_full: bool = False) -> list[Count]:
        """For each group of columns, in the first rows or in all. Each is counted once."""
        wanted = [tuple(dict.fromkeys(group)) for group in groups]
        if new := [group for group in dict.fromkeys(wanted) if (group, in_full) not in self._counts]:
            kinds = [{name: self._source.columns[name] for name in group} for group in new]
            limit = None if in_full else SAMPLE_ROWS
            *found, rows = self._engine.fetch_one(
                "data/baskets/counts", source=self._source.table, groups=kinds, rows=limit
            )
            for group, (filled, distinct) in zip(new, found, strict=True):
                for extent in (True, False) if rows < SAMPLE_ROWS else (in_full,):
                    self._counts[group, extent] = Count(rows, filled, distinct)
        return [self._counts[group, in_full] for group in wanted]

    def count(self, *names: str, in_full: bool = False) -> Count:
        return self.counts([names], in_full)[0]

    def never_repeats(self, *names: str) -> bool:
        """The first rows mostly settle it, and then the rest are not read."""
        return not self.count(*names).repeats and not self.count(*names, in_full=True).repeats

    def empty(self, names: Sequence[str]) -> list[str]:
        """Those that have rows, and no value in any."""
        for in_full in (False, True):
            counts = self.counts([[name] for name in names], in_full)
            names = [name for name, count in zip(names, counts, strict=True) if count.rows and not count.filled]
        return list(names)

    def varies_within(self, key: Sequence[str], name: str) -> float:
        """How many values of the column a basket has on average."""
        joint, baskets = self.counts([[*key, name], key], in_full=True)
        return joint.distinct / max(baskets.distinct, 1)

    def numbers_lines(self, key: Sequence[str], name: str) -> bool:
        """Whether it only counts each basket's lines, as 1, 2, 3 or 10, 20, 30 do."""
        kinds = {part: self._source.columns[part] for part in key}
        values = {"source": self._source.table, "keys": kinds, "column": name, "rows": SAMPLE_ROWS}
        return bool(self._engine.fetch_one("data/baskets/numbers_lines", **values)[0])

    def traits(self, names: Sequence[str]) -> dict[str, Traits]:
        found = self._engine.fetch_one(
            "data/baskets/traits", source=self._source.table, columns=names, rows=SAMPLE_ROWS
        )
        return {name: Traits(*(count or 0 for count in counts)) for name, counts in zip(names, found, strict=True)}
