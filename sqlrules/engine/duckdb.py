"""The DuckDB engine, on a connection of its own or on the caller's."""

import os
import shutil
import tempfile
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from sqlrules.engine.base import Engine, Row
from sqlrules.engine.quoting import DIALECTS, Sql, Table
from sqlrules.errors import EngineError, Error, LimitError, OptionError


class DuckDBEngine(Engine):
    dialect = DIALECTS["duckdb"]

    def __init__(self, connection: Any = None, threads: int | None = None, memory_limit: str | None = None) -> None:
        self.owned = connection is None
        self.scratch = Path(tempfile.mkdtemp(prefix="sqlrules-"))
        """A private folder for spilled data and passing files, removed with the engine."""
        self._remove_scratch = weakref.finalize(self, shutil.rmtree, self.scratch, ignore_errors=True)
        self.connection = self._connect(threads, memory_limit) if self.owned else connection
        self._registered: list[str] = []
        super().__init__(prefix="" if self.owned else f"sqlrules_{os.urandom(4).hex()}_")

    def prepare(self) -> None:
        """Set up a connection of our own. The log is open by now, so a script made of it does the same."""
        if self.owned:
            self.fetch("engine/prepare")
            if self.progress.visible:
                self._execute("set enable_progress_bar = true; set enable_progress_bar_print = false")

    def register(self, name: str, frame: object) -> Table:
        """Make an Arrow table, or a pandas or Polars frame, readable from SQL."""
        name = self.unique_name(name)
        self.connection.register(name, frame)
        self._registered.append(name)
        return Table(name)

    def relation(self, table: Table) -> Any:
        return self.connection.sql(f"select * from {table.name}")

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        [before] = self._execute("select " + ", ".join(f"current_setting('{name}')" for name in settings))
        self._set(settings)
        try:
            yield
        finally:
            self._set(dict(zip(settings, before, strict=True)))

    def close(self) -> None:
        self.progress.stop()
        if self.owned:
            self.connection.close()
        else:
            self.drop_all_but()
            while self._registered:
                self.connection.unregister(self._registered.pop())
        self._remove_scratch()

    def _connect(self, threads: int | None, memory_limit: str | None) -> Any:
        config: dict[str, Any] = {"temp_directory": str(self.scratch), "autoinstall_known_extensions": False}
        config |= {name: value for name, value in (("threads", threads), ("memory_limit", memory_limit)) if value}
        try:
            return duckdb.connect(config=config)
        except duckdb.Error:
            raise OptionError(f"--memory-limit must be a size such as 500MB or 4GB, not {memory_limit!r}.") from None

    def _set(self, settings: dict[str, object]) -> None:
        for name, value in settings.items():
            self.run(f"set session {name} = {self.dialect.literal(value)}")

    def _execute(self, statement: str) -> list[Row]:
        try:
            rows: list[Row] = self.connection.execute(statement).fetchall()
        except duckdb.Error as problem:
            raise _explained(problem) from problem
        return rows

    def _create_table(self, name: str, select: Sql) -> int:
        [(rows,)] = self.run(f"create {'' if self.owned else 'temporary '}table {name} as\n{select}")
        return int(rows)

    def _percent_done(self) -> float:
        return float(self.connection.query_progress())


def _explained(problem: duckdb.Error) -> Error:
    if isinstance(problem, duckdb.OutOfMemoryException):
        return LimitError("Out of memory. Raise --memory-limit, lower --threads, or ask for less.")
    # What follows the first blank line quotes our SQL, which is of no use to the user.
    return EngineError(str(problem).split("\n\n")[0])
