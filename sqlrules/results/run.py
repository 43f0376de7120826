"""One run of a command: its engine, what it guessed and noticed, and the step that makes its result."""

import logging
import os
import time
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self, TypeVar

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table
from sqlrules.results.options import EngineOptions
from sqlrules.results.result import Result
from sqlrules.text import as_flags, printable_lines
from sqlrules.version import __version__

SomeResult = TypeVar("SomeResult", bound=Result)


class Run:
    """Use as a context manager. Unless `finish` hands the engine to a result, leaving the block closes it."""

    def __init__(self, command: str, options: EngineOptions) -> None:
        self.command = command
        self.options = options
        self.source = ""
        """How `runs` names the input."""
        self._started_at, self._started = datetime.now(UTC), time.perf_counter()
        self._guessed: dict[str, Any] = {}
        self._unannounced: dict[str, Any] = {}
        self._finished = False
        self.engine = DuckDBEngine(options.connection, options.threads, options.memory_limit)
        if options.sql_log:
            self.engine.log = Path(options.sql_log).open("w", encoding="utf-8")  # noqa: SIM115
        self.engine.prepare()

    def stage(self, description: str) -> None:
        """Name what the progress bar is waiting for."""
        self.engine.progress.stage = description

    def reads(self, *paths: Path) -> None:
        """Declare input files, before reading them, so that the run never writes over one."""

    def attach(self, database: Path) -> str:
        """Open a `.duckdb` file for reading, even if the results go to it too, and give its catalog name."""
        raise NotImplementedError

    def notice(self, message: str) -> None:
        self.engine.progress.erase()
        logging.getLogger("sqlrules").warning(printable_lines(message))

    def guess(self, **options: Any) -> None:
        """Record a guess as the options that would pin it."""
        self._guessed |= options
        self._unannounced |= options

    def announce_guesses(self) -> None:
        if self._unannounced:
            self.notice(f"Using {as_flags(self._unannounced)}")
            self._unannounced = {}

    def finish(
        self, kind: type[SomeResult], tables: Mapping[str, Table], facts: Mapping[str, Any] = {}, **counts: int
    ) -> SomeResult:
        """Make the result from tables or views, and save it if asked.

        `counts` become columns of `runs`; `facts` is whatever else a summary needs, stored there as JSON.
        """
        self.announce_guesses()
        record = {
            "run_id": os.urandom(16).hex(),
            "command": self.command,
            "started_at": self._started_at,
            "seconds": time.perf_counter() - self._started,
            "source": self.source,
            "settings": self.options.settings() | self._guessed,
            **counts,
            "facts": dict(facts),
            "sqlrules_version": __version__,
            "format_version": 1,
        }
        self._finished = True
        return kind(self.engine, tables, record)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.engine.progress.stop()
        if self.engine.log:
            self.engine.log.close()
            self.engine.log = None
        if not self._finished:
            self.engine.close()
