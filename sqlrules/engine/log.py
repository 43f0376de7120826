"""The statements of a run, as a script that plain DuckDB can replay."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from sqlrules.errors import EngineError, writing
from sqlrules.redaction import redacted
from sqlrules.text import counted

INPUTS_MARK = ".sqlrules"
"""An empty file that shows who made a folder of inputs."""
_LOOK_UP = re.compile(r"describe from .*|select current_setting\('\w+'\)")
"""These change nothing and read no rows, so neither a reader nor a replay needs them."""
_HOUSEKEEPING = re.compile(r"(set|reset|drop|detach) .*")
"""A replay needs these, but a reader does not, so each takes just its one line."""


def commented(statement: str) -> str:
    return "\n".join(f"-- {line.removeprefix('-- ')}" for line in statement.splitlines())


class SqlLog:
    def __init__(self, file: TextIO, inputs: Path | None, has_secrets: bool) -> None:
        self.inputs = inputs
        """The folder for copies of the passing files that statements read. A log that is a pipe has none."""
        self.has_inputs = False
        self.scratch_folders: list[Path] = []
        self.heading = ""
        """It is written before the next statement, so a stage that runs none has no heading."""
        self._file = file
        self._has_secrets = has_secrets
        self._is_paused = False

    def add(self, statement: str) -> None:
        self._set_apart(statement)
        self._write(self._ended(statement))

    def add_row_count(self, table: str, rows: int) -> None:
        self._write(f"-- {table} has {counted(rows, 'row')}.")

    @contextmanager
    def running(self, statement: str) -> Iterator[None]:
        """Log the statement before the block runs it, so that the log shows what a slow run is at."""
        if _LOOK_UP.fullmatch(statement):
            yield
            return
        self._set_apart(statement)
        start = self._file.tell() if self._file.seekable() else None
        self._write(self._ended(statement))
        started = time.perf_counter()
        try:
            yield
        except EngineError:
            # The run may go on in another way, and so must its replay.
            if start is not None and self.inputs:
                self._file.truncate(self._file.seek(start))
            self._write(f"-- This statement failed:\n{commented(statement)}")
            raise
        if not _HOUSEKEEPING.fullmatch(statement):
            self._write(f"-- {time.perf_counter() - started:.3f} s")

    @contextmanager
    def paused(self) -> Iterator[None]:
        was_paused, self._is_paused = self._is_paused, True
        try:
            yield
        finally:
            self._is_paused = was_paused

    def close(self) -> None:
        with suppress(OSError):
            self._file.close()

    def _set_apart(self, statement: str) -> None:
        """Write the heading or the blank line that comes before a step."""
        if self._is_paused or _HOUSEKEEPING.fullmatch(statement):
            return
        if self.heading:
            self._write("\n\n" + commented(f"==== {self.heading} ".ljust(100, "=")))
            self.heading = ""
        self._write("")

    def _ended(self, statement: str) -> str:
        """The statement as a replay needs it: with lasting files, and a semicolon that no comment hides."""
        if self.inputs and not self._is_paused:
            statement = self._with_lasting_files(statement, self.inputs)
        if all(line.startswith("--") for line in statement.splitlines()):
            return statement
        return statement + ("\n;" if "--" in statement.rpartition("\n")[2] else ";")

    def _with_lasting_files(self, statement: str, inputs: Path) -> str:
        """A decoded text file, for one, is gone when the run ends. So the log names a copy of it."""
        for scratch in self.scratch_folders:
            for name in set(re.findall(rf"{re.escape(scratch.name)}[/\\]([\w.]+)", statement)):
                file, copy = scratch / name, inputs / name
                with writing(inputs):
                    inputs.mkdir(exist_ok=True)
                    (inputs / INPUTS_MARK).touch()
                    if file.is_dir() and not file.is_symlink():
                        shutil.copytree(file, copy, dirs_exist_ok=True)
                    elif file.exists() and not copy.is_symlink():
                        shutil.copyfile(file, copy, follow_symlinks=False)
                self.has_inputs = True
                statement = statement.replace(str(file).replace("'", "''"), str(copy).replace("'", "''"))
        return statement

    def _write(self, text: str) -> None:
        if not self._is_paused:
            # Without a secret in the options, whatever looks like one is data.
            print(redacted(text) if self._has_secrets else text, file=self._file, flush=True)
