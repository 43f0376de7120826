"""The DuckDB engine. `guest.py` adds what it takes to work on a caller's connection."""

import os
import re
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from sqlrules.engine.base import Engine, Row
from sqlrules.engine.column_types import Columns, ColumnType
from sqlrules.engine.connections import connect
from sqlrules.engine.databases import Databases
from sqlrules.engine.log import SqlLog, commented
from sqlrules.engine.quoting import DIALECTS, Sql, Table
from sqlrules.engine.scratch import scratch_folder
from sqlrules.engine.settings import session_settings
from sqlrules.engine.transfer import retyped, sendable
from sqlrules.errors import DataError, EngineError, Error, FileError, LimitError, OptionError

_FILE_PROBLEMS = (duckdb.IOException, duckdb.TransactionException, duckdb.FatalException, duckdb.PermissionException)
_DATA_PROBLEMS = (duckdb.DataError, duckdb.InvalidInputException)
# DuckDB takes both from the process's environment.
_IN_UTC = "set global TimeZone = 'UTC'; set global Calendar = 'gregorian'"


class DuckDBEngine(Engine):
    dialect = DIALECTS["duckdb"]

    def __init__(self, connection: Any = None, threads: int | None = None, memory_limit: str | None = None) -> None:
        self.owned = connection is None
        limits = {name: value for name, value in (("threads", threads), ("memory_limit", memory_limit)) if value}
        with ExitStack() as cleanup:
            self.scratch = cleanup.enter_context(scratch_folder())
            """A private folder for spilled data and passing files, removed with the engine."""
            self.connection = self._connect(limits) if self.owned else connection
            # A relation can outlive its result and its engine, and still read spilled data.
            self._remove_scratch = weakref.finalize(self.connection if self.owned else self, cleanup.pop_all().close)
        self._runner = ThreadPoolExecutor(max_workers=1)
        self._registered: list[str] = []
        self._stream: Any = None
        self._readers = threading.local()
        self._has_lent = False
        self.databases = Databases(self)
        super().__init__(prefix="" if self.owned else f"sqlrules_{os.urandom(4).hex()}_")

    @property
    def local(self) -> DuckDBEngine:
        return self

    def prepare(self) -> None:
        self.note(_IN_UTC)
        if self.owned:
            files = (str(self.scratch / "work.duckdb"), None)
            self.run(*(self.render("engine/prepare", file=file) for file in files))
            if self.progress.visible:
                self._execute("set enable_progress_bar = true; set enable_progress_bar_print = false")

    def inspect(self, template: str, /, **values: object) -> list[Row]:
        """Ask about files as they are now. The log has it as a comment, since a replay may not find them."""
        with self.step(template, **values) as statement:
            return self.run(statement, commented(statement))

    def note(self, statement: str) -> None:
        """Log the statement that does, in a replay, what Python has done here."""
        if self.log:
            self.log.add(statement)

    def columns(self, table: Table) -> Columns:
        return {name: ColumnType(kind) for name, kind, *_ in self.run(f"describe from {table.name}")}

    def register(self, name: str, frame: object) -> Table:
        table = self._register(name, frame)
        return self._kept_for_replay(table, self.log) if self.log else table

    def relation(self, table: Table) -> Any:
        with self._guarded():
            return self.connection.sql(f"select * from {table.name}")

    def hand_out(self, table: Table) -> Any:
        """A connection serves one query at a time, so each thread's relations are on a cursor of its own."""
        with self._guarded():
            if not hasattr(self._readers, "cursor"):
                self._readers.cursor, self._readers.views = self.connection.cursor().execute("use work"), set()
                # The scratch folder goes with the connection, which must therefore last as long as the cursor.
                weakref.finalize(self._readers.cursor, id, self.connection)
            self._share_view(table.name)
            return self._readers.cursor.sql(f"select * from {table.name}")

    def lend_cursor(self) -> Any:
        """A cursor that sees this engine's tables, and stays open when the engine closes."""
        with self._guarded():
            self._has_lent = True
            return self.connection.cursor().execute("use work")

    def stream(self, table: Table) -> Any:
        with self._guarded():
            self._stream = self.relation(table).to_arrow_reader()
            return self._stream

    def holder_of(self, file: Path) -> DuckDBEngine:
        """The engine on which to open a database file."""
        return self

    def drop_views(self, names: Iterable[str]) -> None:
        self.drop(*(Table(name) for name in names if self._made.get(name)))

    def drop_all_but(self, *kept: Table) -> None:
        super().drop_all_but(*kept)
        while self._registered:
            with self._guarded():
                self.connection.unregister(self._registered.pop())

    @contextmanager
    def tidied(self) -> Iterator[None]:
        """It also closes the files that the block opened."""
        with super().tidied():
            attached = self.databases.attached()
            try:
                yield
            finally:
                self.databases.detach_all_but(*attached)

    @contextmanager
    def tuned(self, **settings: object) -> Iterator[None]:
        with session_settings(self, settings):
            yield

    @contextmanager
    def joins_as_written(self) -> Iterator[None]:
        # The setting is global, so a caller's connection goes without it.
        if not self.owned:
            yield
            return
        self.fetch("engine/join_order", is_fixed=True)
        try:
            yield
        finally:
            # An engine that has failed for good takes no statement, and its own error is the one to tell.
            with suppress(Error):
                self.fetch("engine/join_order", is_fixed=False)

    def close(self) -> None:
        if self.closed:
            return
        self.progress.stop()
        self.databases.detach_all_but()
        # Closing a connection would close the cursors that it has lent.
        if self.owned and not self._has_lent:
            with self.turn:
                self.connection.close()
        else:
            # This fails if the caller closed the connection, or must roll back. Either way the tables go.
            with suppress(Error):
                self.drop_all_but()
        self.closed = True
        self._runner.shutdown()
        self._remove_scratch()

    def _connect(self, limits: Mapping[str, object]) -> Any:
        config = {"temp_directory": str(self.scratch), "autoinstall_known_extensions": False, **limits}
        statements = (f"set {name} = {self.dialect.literal(value)}" for name, value in config.items())
        connection = connect()
        try:
            connection.execute("; ".join([_IN_UTC, *statements]))
        except duckdb.Error:
            given = limits.get("memory_limit")
            raise OptionError(f"--memory-limit must be a size such as 500MB or 4GB, not {given!r}.") from None
        return connection

    def _share_view(self, name: str) -> None:
        """A cursor sees no temporary view of another, so this thread's gets its own, after those that it reads."""
        select = self._made.get(name)
        if select and name not in self._readers.views:
            self._readers.views.add(name)
            for word in re.findall(r"\w+", select):
                self._share_view(word)
            self._readers.cursor.execute(f"create temporary view {name} as\n{select}")

    def _register(self, name: str, frame: object) -> Table:
        name = self.unique_name(name)
        with self._guarded():
            self.connection.register(name, frame)
        self._registered.append(name)
        return Table(name)

    def _kept_for_replay(self, frame: Table, log: SqlLog) -> Table:
        """A replay has no Python, so it reads the frame's rows from a file. A stream gives them once, to a table."""
        rows, file = Table(f"{frame.name}_copy"), self.scratch / f"{frame.name}.parquet"
        with log.paused(), self.tuned(preserve_insertion_order=True):
            # It is temporary, since a transaction that saves results can write to no other database.
            self.run(f"create temporary table {rows.name} as from {frame.name}")
            self._made[rows.name] = None
            types = self.columns(rows)
            try:
                self.fetch("engine/keep_rows", table=sendable(self, rows, types), file=str(file))
            except FileError:
                return rows  # A caller's connection may be barred from writing files.
        kept = Table(f"read_parquet({self.dialect.literal(str(file))}, hive_partitioning = false)")
        self.note(f"create temporary table {rows.name} as from {retyped(self, kept, self.columns(kept), types).name}")
        return rows

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        self._check_open()
        try:
            with self.turn:
                yield
        except duckdb.Error as problem:
            # DuckDB's own error quotes the statement, with any password in it.
            raise _explained(problem) from None
        except RuntimeError as problem:
            # This is how DuckDB passes on Ctrl-C.
            raise (KeyboardInterrupt() if "interrupted" in str(problem) else problem) from None

    def _execute(self, statement: str) -> list[Row]:
        # DuckDB looks for Ctrl-C only between tasks, which can take minutes. So this thread just waits.
        with self._guarded():
            if self._stream is not None:
                # If its reader failed halfway, it would bar every other statement.
                self._stream.close()
                self._stream = None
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


def _explained(problem: duckdb.Error) -> Error:
    if isinstance(problem, duckdb.OutOfMemoryException):
        return LimitError("Out of memory. Raise --memory-limit, lower --threads, or ask for less.")
    if "No space left on device" in str(problem):
        return FileError("The disk is full. Free some space; TMPDIR sets where data is spilled.")
    # What follows quotes our SQL or lists a function's overloads, which are of no use to the user.
    message = re.split(r"\n\n|\n\tCandidate", str(problem))[0]
    message = re.sub(r"^[\w ]+ Error: ", "", message)
    if isinstance(problem, _FILE_PROBLEMS):
        return FileError(message)
    return DataError(message) if isinstance(problem, _DATA_PROBLEMS) else EngineError(message)
