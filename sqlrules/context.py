"""What the steps that read a source need from the command that runs them."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlrules.engine.spark import AnyEngine
from sqlrules.redaction import redacted
from sqlrules.text import as_flags, printable_lines


class Context:
    """An engine to work on, and a way to tell the user what was guessed and noticed."""

    def __init__(self, engine: AnyEngine, command: str) -> None:
        self.engine = engine
        self.command = command
        self.source = ""
        """How `runs` and messages name the input."""
        self.last_checks: list[Callable[[], object]] = []
        """Called when all has been read, and before anything is replaced."""
        self.secrets: list[str] = []
        """The passwords, tokens and keys in the options."""
        self.guessed: dict[str, Any] = {}
        self._unannounced: dict[str, Any] = {}

    @property
    def is_on_spark(self) -> bool:
        return self.engine is not self.engine.local

    def stage(self, description: str) -> None:
        self.engine.stage(description)

    def reads(self, *paths: Path) -> None:
        """Declare input files and folders before reading them, so that no result is written over one."""

    def attach(self, database: Path) -> str:
        """Open a `.duckdb` file for reading, even if the results go to it too, and give its catalog name."""
        self.reads(database)
        return self.engine.local.databases.attach(database)

    def notice(self, message: str) -> None:
        message = redacted(message, self.secrets) if self.secrets else message
        with self.engine.progress.paused():
            logging.getLogger("sqlrules").warning(printable_lines(message))

    def guess(self, **options: Any) -> None:
        """Record a guess as the options that would pin it."""
        self.guessed |= options
        self._unannounced |= options

    def announce_guesses(self) -> None:
        if self._unannounced:
            self.notice(f"Using {as_flags(self._unannounced)}")
            self._unannounced = {}
