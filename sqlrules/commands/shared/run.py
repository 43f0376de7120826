"""One run of a command: its engine, what it guessed and noticed, and the step that makes its result."""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from sqlrules.commands.shared.options import EngineOptions, RunOptions
from sqlrules.commands.shared.sql_log import open_log
from sqlrules.context import Context
from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.guest import GuestEngine
from sqlrules.engine.quoting import Table
from sqlrules.engine.spark import AnyEngine, SparkEngine
from sqlrules.errors import EngineError, Error, OptionError
from sqlrules.redaction import redacted, secrets_in
from sqlrules.store.destination import Destination
from sqlrules.store.folder import Folder
from sqlrules.store.record import FORMAT_VERSION, Record, may_hold_secrets, without_secrets
from sqlrules.store.result import Result
from sqlrules.store.tables import LazyTables, materialized
from sqlrules.text import to_json
from sqlrules.version import __version__

_brief_use: ContextVar[ExitStack | None] = ContextVar("brief_use", default=None)


@dataclass(frozen=True)
class RowsOf:
    """A count that is not known until the named table has been written."""

    table: str


@contextmanager
def brief_use() -> Iterator[None]:
    """For results that are used inside this block alone, as the command line's are.

    They read saved tables in place and keep their work tables, and their log and progress bar last until it ends.
    """
    with ExitStack() as cleanup:
        cleanup.callback(_brief_use.reset, _brief_use.set(cleanup))
        yield


def _engine_for(command: str, options: EngineOptions) -> AnyEngine:
    if options.connection is not None:
        return GuestEngine(options.connection)
    if options.spark is None:
        return DuckDBEngine(threads=options.threads, memory_limit=options.memory_limit)
    if not options.runs_on_spark:
        raise OptionError(f"{command} does not run on Spark. Leave out --spark.")
    return SparkEngine(options.spark)


class Run(Context):
    """Use as a context manager. Unless `finish` hands the engine to a result, leaving the block closes it."""

    def __init__(self, command: str, options: EngineOptions, engine: AnyEngine | None = None) -> None:
        self.options = options
        self._started_at, self._started = datetime.now(UTC), time.perf_counter()
        self._finished = False
        self._destination: Destination | None = None
        super().__init__(engine or _engine_for(command, options), command)
        private = (value for name, value in vars(options).items() if may_hold_secrets(name, value))
        self.secrets = [secret for value in private for secret in secrets_in(value)]
        with ExitStack() as cleanup:
            self._open(cleanup)
            self._cleanup = cleanup.pop_all()

    @property
    def writes_parquet(self) -> bool:
        """Whether `finish` has DuckDB stream its views into Parquet files, which the result then reads."""
        return self.engine.owned and self._destination is not None and type(self._destination.store) is Folder

    def reads(self, *paths: Path) -> None:
        if self._destination:
            self._destination.check_inputs(paths, getattr(self.options, "table", None), self.command)

    def finish[SomeResult: Result](
        self,
        kind: type[SomeResult],
        tables: Mapping[str, Table],
        facts: Mapping[str, Any] = {},
        if_empty: Mapping[str, Error] = {},
        **counts: int | RowsOf,
    ) -> SomeResult:
        """Make the result from tables or views, and save it if asked.

        `counts` become columns of `runs`; `facts` is whatever else a summary needs, stored there as JSON.
        If a table named in `if_empty` has no rows, its error is raised, and nothing is saved.
        """
        self.announce_guesses()
        self.stage("Saving the results" if self._destination else "Collecting the results")
        record = self._record(list(tables), facts, counts)

        def complete(rows: Mapping[str, int]) -> Record:
            for check in self.last_checks:
                check()
            for name, error in if_empty.items():
                if not rows[name]:
                    raise error
            written = {name: rows[count.table] for name, count in counts.items() if isinstance(count, RowsOf)}
            return record | written | {"seconds": round(time.perf_counter() - self._started, 3)}

        if self._destination and self.engine.owned:
            record = self._destination.write(record, tables, kind.derived, complete)
            tables = self._saved(self._destination, list(tables))
        else:
            tables = {name: materialized(self.engine, name, table) for name, table in tables.items()}
            record = complete({name: table.rows for name, table in tables.items()})
            if self._destination:
                self._destination.write(record, tables, kind.derived)
            self.engine.drop_all_but(*tables.values())
        self.stage("Summing up")
        return self.hand_over(kind(self.engine, tables, record))

    def hand_over[SomeResult: Result](self, result: SomeResult) -> SomeResult:
        """Leave the engine open for the result."""
        self._finished = True
        return result

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, problem: BaseException | None, _traceback: object) -> None:
        if isinstance(problem, Exception):
            # A wrong guess is often the cause.
            self.announce_guesses()
        if isinstance(problem, Error):
            self._word_for_the_user(problem)
        outer = _brief_use.get()
        if outer and self._finished:
            outer.enter_context(self._cleanup)
            return
        with self._cleanup:
            # A file that changes under a scan makes the engine fail, and these checks know why.
            for check in self.last_checks if isinstance(problem, EngineError) else ():
                check()

    def _word_for_the_user(self, problem: Error) -> None:
        # Faults of data, files and the user's own SQL have other classes by now, so this one is in our SQL.
        if type(problem) is EngineError and problem.step:
            problem.args = (f"The step {problem.step} failed. {problem}",)
        if self.secrets:
            # The errors behind this one may quote a secret too.
            problem.args, problem.__cause__ = (redacted(str(problem), self.secrets),), None

    def _open(self, cleanup: ExitStack) -> None:
        cleanup.enter_context(self.engine.turn)
        cleanup.callback(self._release_engine)
        cleanup.enter_context(self.engine.working())
        if self.options.sql_log:
            path = Path(self.options.sql_log).expanduser()
            self.engine.log = open_log(path, self.command, has_secrets=bool(self.secrets))
            self.engine.log.scratch_folders.append(self.engine.local.scratch)
        self.engine.prepare()
        cleanup.enter_context(self.engine.tuned(preserve_insertion_order=False))
        if isinstance(self.options, RunOptions) and self.options.out is not None:
            self._destination = Destination(self.engine, self.options.out, self.options.schema)
            self._destination.check(self.command, self.options.main_table)

    def _release_engine(self) -> None:
        self.engine.progress.stop()
        self.engine.local.databases.detach_all_but()
        log, self.engine.log = self.engine.log, None
        if log:
            log.close()
            if log.has_inputs:
                self.notice(f"To replay the log, it needs the copies of your data in {log.inputs}.")
        if not self._finished:
            self.engine.close()

    def _saved(self, destination: Destination, names: list[str]) -> Mapping[str, Table]:
        if _brief_use.get():
            return LazyTables(names, destination.store.table)
        # A result that lives on must not lock the file, nor change when a later run replaces it.
        self.engine.drop_all_but()
        return destination.store.copies(names)

    def _record(self, tables: list[str], facts: Mapping[str, Any], counts: Mapping[str, int | RowsOf]) -> Record:
        record = {
            "run_id": os.urandom(16).hex(),
            "command": self.command,
            "started_at": self._started_at,
            "seconds": 0.0,
            "source": self.source,
            # By way of JSON, so that a fresh result says just what a stored one does.
            "settings": json.loads(to_json(self.options.settings() | self.guessed)),
            **counts,
            "facts": json.loads(to_json(dict(facts))),
            "tables": tables,
            "sqlrules_version": __version__,
            "format_version": FORMAT_VERSION,
        }
        return without_secrets(record)
