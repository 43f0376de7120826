"""The tables of a result: made on first use, derived from others, or copied between engines."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.engine.transfer import copied


@dataclass(frozen=True)
class Derived:
    """A SELECT over a result's tables, which its template gets by name, beside `values`.

    It is a view in a `.duckdb` file, and a file in a folder only with `always_write`.
    """

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    always_write: bool = False


class LazyTables(Mapping[str, Table]):
    """Tables by name. One that is never asked for costs no statement."""

    def __init__(self, names: list[str], make: Callable[[str], Table]) -> None:
        self._names = names
        self._make = make
        self._made: dict[str, Table] = {}

    def __getitem__(self, name: str) -> Table:
        if name not in self._names:
            raise KeyError(name)
        if name not in self._made:
            # Threads that ask at once may each make the table, and all get the first.
            self._made.setdefault(name, self._make(name))
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def materialized(engine: Engine, name: str, table: Table) -> Table:
    return table if table.rows >= 0 else engine.create(f"result_{name}", "engine/rows", table=table)


def moved(name: str, table: Table, source: Engine, target: Engine) -> Table:
    """The table itself if the engines share a connection, and else a copy."""
    with source.working():
        if source.connection is target.connection:
            return Table(table.name)
        return copied(f"result_{name}", table, source, target)
