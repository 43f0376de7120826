"""The DuckDB engine, on a connection of its own or on the caller's."""

import os
import re
import weakref
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from sqlrules.engine.base import Engine, Row
from sqlrules.engine.column_types import Columns, ColumnType
from sqlrules.engine.connections import connect
from sqlrules.engine.databases import Databases
from sqlrules.engine.quoting import DIALECTS, Sql, Table
from sqlrules.engine.scratch import scratch_folder
from sqlrules.engine.settings import session_settings
from sqlrules.errors import EngineError, Error, LimitError, OptionError

_FILE_PROBLEMS = (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException, duckdb.PermissionException)


class FileError(EngineError):
    """DuckDB could not read or write a file."""


class DuckDBEngine(Engine):
    dialect = DIALECTS["duckdb"]

    def __init__(self, connection: Any = None, threads: int | None = None, memory_limit: str | None = None) -> None:
        self.owned = connection is None
        if not self.owned:
            _check_callers(connection, threads, memory_limit)
        with ExitStack() as cleanup:
            self.scratch = cleanup.enter_context(scratch_folder())
            """A private folder for spilled data and passing files, removed with the engine."""
            self.connection = self._connect(threads, memory_limit) if self.owned else connection
            # A relation can outlive its result and its engine, and still read spilled data.
            self._remove_scratch = weakref.finalize(self.connection if self.owned else self, cleanup.pop_all().close)
        self._runner = ThreadPoolExecutor(max_workers=1)
        self._registered: list[str] = []
        self.databases = Databases(self)
        super().__init__(prefix="" if self.owned else f"sqlrules_{os.urandom(4).hex()}_")

    @property
    def local(self) -> "DuckDBEngine":
        return self

    def prepare(self) -> None:
        if self.owned:
            files = (str(self.scratch / "work.duckdb"), None)
            self.run(*(self.render("engine/prepare", file=file) for file in files))
            if self.progress.visible:
                self._execute("set enable_progress_bar = true; set enable_progress_bar_print = false")

    def inspect(self, template: str, /, **values: object) -> list[Row]:
        """Ask about files as they are now. The log has it as a comment, since a replay may not find them."""
        statement = self.render(template, **values)
        return self.run(statement, "\n".join(f"-- {line.removeprefix('-- ')}" for line in statement.splitlines()))

    def note(self, statement: str) -> None:
        """Log the statement that does, in a replay, what Python has done here."""
        if self.log:
            print(f"{statement};\n", file=self.log)

    def columns(self, table: Table) -> Columns:
        return {name: ColumnType(kind) for name, kind, *_ in self.run(f"describe {table.name}")}

    def register(self, name: str, frame: object) -> Table:
        name = self.unique_name(name)
        with self._guarded():
            self.connection.register(name, frame)
        self._registered.append(name)
        return Table(name)

    def relation(self, table: Table) -> Any:
        with self._guarded():
            return self.connection.sql(f"select * from {table.name}")

    def stream(self, table: Table) -> Any:
        return self.relation(table).to_arrow_reader()

    def beside(self, file: Path) -> "DuckDBEngine":
        """An engine that can write to the file without touching this connection's transaction."""
        engine = DuckDBEngine(self.connection.cursor() if self.databases.callers_catalog(file) else None)
        engine.progress.stop()
        engine.log = self.log
        return engine

    def drop_views(self, names: Iterable[str]) -> None:
        self.drop(*(Table(name) for name in names if self._made.get(name) == "view"))

    def drop_all_but(self, *kept: Table) -> None:
        super().drop_all_but(*kept)
        while self._registered:
            with self._guarded():
                self.connection.unregister(self._registered.pop())

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        with session_settings(self, settings):
            yield

    @contextmanager
    def joins_as_written(self) -> Iterator[None]:
        if self.owned:
            self.fetch("engine/join_order", is_fixed=True)
        yield
        if self.owned:
            self.fetch("engine/join_order", is_fixed=False)

    def close(self) -> None:
        if self.closed:
            return
        self.progress.stop()
        self.databases.detach_all_but()
        if self.owned:
            self.connection.close()
        else:
            # This fails if the caller closed the connection, or must roll back. Either way the tables go.
            with suppress(Error):
                self.drop_all_but()
        self.closed = True
        self._runner.shutdown()
        self._remove_scratch()

    def _connect(self, threads: int | None, memory_limit: str | None) -> Any:
        config: dict[str, Any] = {"temp_directory": str(self.scratch), "autoinstall_known_extensions": False}
        config |= {name: value for name, value in (("threads", threads), ("memory_limit", memory_limit)) if value}
        connection = connect()
        try:
            connection.execute("; ".join(f"set {name} = {self.dialect.literal(config[name])}" for name in config))
        except duckdb.Error:
            raise OptionError(f"--memory-limit must be a size such as 500MB or 4GB, not {memory_limit!r}.") from None
        return connection

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        self._check_open()
        try:
            with self.turn:
                yield
        except duckdb.Error as problem:
            raise _explained(problem) from problem
        except RuntimeError as problem:
            # This is how DuckDB passes on Ctrl-C.
            raise (KeyboardInterrupt() if "interrupted" in str(problem) else problem) from None

    def _execute(self, statement: str) -> list[Row]:
        # DuckDB looks for Ctrl-C only between tasks, which can take minutes. So this thread just waits.
        with self._guarded():
            running: Future[list[Row]] = self._runner.submit(lambda: self.connection.execute(statement).fetchall())
            try:
                return running.result()
            finally:
                while not running.done():
                    self.connection.interrupt()
                    wait([running], timeout=0.05)

    def _create_table(self, name: str, select: Sql) -> int:
        [(rows,)] = self.run(f"create {'' if self.owned else 'temporary '}table {name} as\n{select}")
        return int(rows)

    def _drop(self, name: str, kind: str) -> None:
        # A caller's rollback takes our tables with it.
        self.run(f"drop {kind} {'' if self.owned else 'if exists '}{name}")

    def _percent_done(self) -> float:
        return float(self.connection.query_progress()) if self.owned else 0


def _check_callers(connection: Any, threads: int | None, memory_limit: str | None) -> None:
    if not hasattr(connection, "execute") or not hasattr(connection, "sql"):
        raise OptionError(f"connection must be a DuckDB connection, not {type(connection).__name__}.")
    if threads or memory_limit:
        raise OptionError("threads and memory_limit hold for a whole database: set them on your connection instead.")


def _explained(problem: duckdb.Error) -> Error:
    if isinstance(problem, duckdb.OutOfMemoryException):
        return LimitError("Out of memory. Raise --memory-limit, lower --threads, or ask for less.")
    if "No space left on device" in str(problem):
        return FileError("The disk is full. Free some space; TMPDIR sets where data is spilled.")
    # What follows quotes our SQL or lists a function's overloads, which are of no use to the user.
    message = re.split(r"\n\n|\n\tCandidate", str(problem))[0]
    return FileError(message) if isinstance(problem, _FILE_PROBLEMS) else EngineError(message)
