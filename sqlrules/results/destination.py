"""Where `--out` sends a result."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from sqlrules.engine.duckdb import DuckDBEngine, FileError
from sqlrules.engine.quoting import Table
from sqlrules.errors import OptionError, OutputError
from sqlrules.results.database import Database
from sqlrules.results.folder import Folder
from sqlrules.results.record import MAIN_TABLES, Record
from sqlrules.results.store import Store
from sqlrules.results.tables import Derived, LazyTables, streamed

DATABASE_SUFFIXES = (".duckdb", ".ddb", ".db")


class Destination:
    def __init__(self, engine: DuckDBEngine, out: str | os.PathLike[str], schema: str) -> None:
        if not isinstance(out, str | os.PathLike) or not os.fspath(out) or "://" in os.fspath(out):
            raise OptionError(f"--out must be a local .duckdb file or a folder, not {out!r}.")
        if not schema:
            raise OptionError("--schema needs a name.")
        self.path = Path(out).expanduser()
        self._source = engine
        with self._explained():
            is_folder = self.path.is_dir() or os.fspath(out).endswith(("/", os.sep))
            is_database = not is_folder and self.path.suffix.lower() in DATABASE_SUFFIXES
            if not is_folder and not is_database and self.path.suffix[1:].isalpha():
                raise OptionError(f"--out must end in .duckdb, or in / for a folder of Parquet files, not {out}.")
            self._check_place(is_database)
        self.store: Store
        if is_database:
            # A caller's connection may be read-only, or in a transaction, which can write to one database alone.
            self.store = Database(engine if engine.owned else engine.beside(self.path), self.path, schema, True)
        else:
            self.store = Folder(engine, self.path)

    def check(self, command: str) -> None:
        """Refuse now, and not after the work, what can be seen now. An existing database is held from here on."""
        with self._explained():
            self.store.check_writable(command, [MAIN_TABLES[command]] if command in MAIN_TABLES else [])

    def write(
        self,
        record: Record,
        tables: Mapping[str, Table],
        derived: Callable[[Record], Mapping[str, Derived]],
        complete: Callable[[Mapping[str, int]], Record] | None = None,
    ) -> Record:
        source, writer = self._source, self.store.engine
        given = tables if writer is source else LazyTables([*tables], lambda n: streamed(tables[n], source, writer))
        with self._explained():
            return self.store.write(record, given, derived, complete)

    def close(self) -> None:
        if self.store.engine is self._source:
            self._source.detach(self.path)
        else:
            self.store.engine.close()

    def _check_place(self, is_database: bool) -> None:
        if is_database and "?" in str(self.path.resolve()):
            raise OutputError(
                f"DuckDB cannot write to {self.path.resolve()}, for its question mark. Choose another --out."
            )
        folder = self.path.absolute().parent if is_database else self.path.absolute()
        nearest = next(place for place in (folder, *folder.parents) if place.exists())
        if not nearest.is_dir():
            raise OutputError(f"Cannot write {self.path}: {nearest} is a file, not a folder. Choose another --out.")
        if not os.access(nearest, os.W_OK):
            raise OutputError(f"Cannot write {self.path}: no permission to write in {nearest}. Choose another --out.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as problem:
            raise OutputError(f"Cannot write {self.path}: {problem.strerror or problem}.") from problem
        except FileError as problem:
            raise OutputError(f"Cannot write {self.path}. {problem}") from problem
