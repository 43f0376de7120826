"""What every engine does: run rendered templates, log them, and keep track of the tables they make."""

import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from sqlrules.engine.progress import Progress
from sqlrules.engine.quoting import Dialect, Sql, Table
from sqlrules.engine.templates import render

Row = tuple[Any, ...]
_SMALL_TABLE = 20_000


class Engine(ABC):
    """Templates are named by their path in `sql/`, without the suffix; keywords are their values."""

    dialect: Dialect
    owned: bool
    """Whether sqlrules opened the connection. A caller's connection is left as it was found."""

    def __init__(self, prefix: str) -> None:
        self.log: TextIO | None = None
        self.progress = Progress(self._percent_done)
        self._prefix = prefix
        self._name_uses: Counter[str] = Counter()
        self._made: dict[str, str] = {}

    def render(self, template: str, /, **values: object) -> Sql:
        return render(self.dialect, template, **values)

    def run(self, statement: str, logged: str | None = None) -> list[Row]:
        """Every statement goes through here. `logged` stands for it in the log, where it names a passing file."""
        if self.log:
            print(f"{logged or statement};", file=self.log, flush=True)
        started = time.perf_counter()
        rows = self._execute(statement)
        if self.log:
            print(f"-- {time.perf_counter() - started:.3f} s\n", file=self.log, flush=True)
        return rows

    def fetch(self, template: str, /, **values: object) -> list[Row]:
        return self.run(self.render(template, **values))

    def fetch_one(self, template: str, /, **values: object) -> Row:
        return self.fetch(template, **values)[0]

    def create(self, name: str, template: str, /, **values: object) -> Table:
        """Store a SELECT's rows in a work table. The name is numbered if it has been used before."""
        name = self.unique_name(name)
        rows = self._create_table(name, self.render(template, **values))
        self._made[name] = "table"
        return Table(name, rows)

    def view(self, name: str, template: str, /, **values: object) -> Table:
        """Name a SELECT without running it."""
        name = self.unique_name(name)
        self.run(f"create temporary view {name} as\n{self.render(template, **values)}")
        self._made[name] = "view"
        return Table(name)

    def drop(self, *tables: Table) -> None:
        for table in tables:
            self._drop(table.name, self._made.pop(table.name))

    def release(self, *tables: Table) -> None:
        """Drop the tables that hold enough memory to be worth a statement. The others go with the run."""
        self.drop(*(table for table in tables if table.rows > _SMALL_TABLE and table.name in self._made))

    def drop_all_but(self, *kept: Table) -> None:
        names = {table.name for table in kept}
        self.drop(*(Table(name) for name in reversed(self._made) if name not in names))

    def columns(self, table: Table) -> dict[str, str]:
        """Each column's name and type, in order."""
        return {name: kind for name, kind, *_ in self.run(f"describe {table.name}")}

    def unique_name(self, name: str) -> str:
        self._name_uses[name] += 1
        uses = self._name_uses[name]
        return self._prefix + (name if uses == 1 else f"{name}_v{uses}")

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        """Run a block under DuckDB session settings. They change speed alone, so other engines ignore them."""
        yield

    @contextmanager
    def joins_as_written(self) -> Iterator[None]:
        """Run a block in which each join hashes its right side, whatever the planner estimates."""
        yield

    def _drop(self, name: str, kind: str) -> None:
        self.run(f"drop {kind} {name}")

    def _percent_done(self) -> float:
        return 0

    @abstractmethod
    def relation(self, table: Table) -> Any:
        """The table as the engine's own lazy frame."""

    @abstractmethod
    def close(self) -> None:
        """Remove all that this engine made."""

    @abstractmethod
    def _execute(self, statement: str) -> list[Row]:
        """Run one statement, raising only `sqlrules.Error`."""

    @abstractmethod
    def _create_table(self, name: str, select: Sql) -> int:
        """Store the rows, and count them."""
