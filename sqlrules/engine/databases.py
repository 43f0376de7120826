"""The `.duckdb` files that an engine has attached."""

import os
import re
from contextlib import suppress
from pathlib import Path

from sqlrules.engine.base import Engine
from sqlrules.errors import EngineError, Error, InputError, OutputError


class Databases:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._catalogs: dict[Path, str] = {}

    def attach(self, file: Path, writable: bool = False) -> str:
        """Open a file, unless the connection has it open already, and give its catalog name."""
        path = file.resolve()
        if catalog := self._catalogs.get(path) or self.callers_catalog(path, writable):
            return catalog
        catalog = self._engine.unique_name("results_file" if writable else "input_file")
        try:
            self._engine.fetch(
                "engine/attach", file=str(path), catalog=catalog, writable=writable, is_new=not path.exists()
            )
        except EngineError as problem:
            raise (OutputError if writable else InputError)(_why_not_attached(file, problem)) from problem
        self._catalogs[path] = catalog
        return catalog

    def detach(self, file: Path) -> None:
        if catalog := self._catalogs.pop(file.resolve(), None):
            # What was committed is safe in the write-ahead log, even if there is no room to fold that in.
            with suppress(Error):
                self._engine.run(f"detach {catalog}")

    def detach_all_but(self, *kept: Path) -> None:
        for path in self._catalogs.keys() - kept:
            self.detach(path)

    def attached(self) -> list[Path]:
        return list(self._catalogs)

    def callers_catalog(self, file: Path, writable: bool = False) -> str | None:
        """The name under which the caller's connection has the file open, if it has."""
        for catalog, path, read_only in [] if self._engine.owned else self._engine.fetch("engine/open_files"):
            if Path(path).resolve() == file.resolve():
                if writable and read_only:
                    raise OutputError(f"Your connection has {file} open read-only. Choose another --out.")
                return str(catalog)
        return None


def _why_not_attached(file: Path, problem: EngineError) -> str:
    if holder := re.search(r"lock is held in (.+?\(PID \d+\))", str(problem)):
        return f"{file} is locked by {holder[1]}. Close it there, or use a folder of Parquet files: --out FOLDER/."
    if "already attached" in str(problem):
        return (
            f"{file} is open in this process (PID {os.getpid()}). Close that connection, or pass it as connection=. "
            "If its configuration is locked, also name a source by table= or query= alone."
        )
    if "not a valid DuckDB" in str(problem):
        return f"{file} is not a DuckDB database."
    return f"Cannot open {file}. {problem}"
