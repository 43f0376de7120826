"""Where `--out` sends a result."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from sqlrules.engine.guest import GuestEngine
from sqlrules.engine.quoting import Table
from sqlrules.engine.spark import AnyEngine, SparkEngine
from sqlrules.engine.transfer import streamed
from sqlrules.errors import FileError, OptionError, OutputError, writing
from sqlrules.store.database import Database
from sqlrules.store.folder import Folder
from sqlrules.store.record import Record
from sqlrules.store.spark_folder import SparkFolder
from sqlrules.store.store import Store
from sqlrules.store.tables import Derived, LazyTables

DATABASE_SUFFIXES = (".duckdb", ".ddb", ".db")


def folder_at(engine: AnyEngine, path: Path) -> Folder:
    return SparkFolder(engine, path) if isinstance(engine, SparkEngine) else Folder(engine.local, path)


class Destination:
    def __init__(self, engine: AnyEngine, out: str | os.PathLike[str], schema: str) -> None:
        if not isinstance(out, str | os.PathLike) or not os.fspath(out) or "://" in os.fspath(out):
            raise OptionError(f"--out must be a local .duckdb file or a folder, not {out!r}.")
        if not schema:
            raise OptionError("--schema needs a name.")
        self.path = Path(out).expanduser()
        self._engine = engine.local
        with self._explained():
            is_folder = self.path.is_dir() or os.fspath(out).endswith(("/", os.sep))
            is_database = not is_folder and self.path.suffix.lower() in DATABASE_SUFFIXES
            if not is_folder and not is_database and self.path.suffix[1:].isalpha():
                raise OptionError(f"--out must end in .duckdb, or in / for a folder of Parquet files, not {out}.")
            if is_database and isinstance(engine, SparkEngine):
                raise OptionError(f"On Spark, --out must be a folder such as {self.path.stem}/, not a .duckdb file.")
            self._check_place(is_database)
        self.store: Store = (
            Database(self._engine.holder_of(self.path), self.path, schema, engine.owned)
            if is_database
            else folder_at(engine, self.path)
        )
        self._schema = schema

    def check(self, command: str, main_table: str | None) -> None:
        """Refuse now, not after the work, what can be seen now. Our own connection holds the file from here on."""
        with self._opened() as store:
            store.check_writable(command, [main_table] if main_table else [], is_alone=bool(main_table))

    def check_inputs(self, paths: Iterable[Path], table: str | None, command: str) -> None:
        for path in paths:
            if self.store.replaces(path, table, command):
                raise OutputError(f"--out {self.path} would change the input {path}. Choose another --out.")

    def write(
        self,
        record: Record,
        tables: Mapping[str, Table],
        derived: Callable[[Record], Mapping[str, Derived]],
        complete: Callable[[Mapping[str, int]], Record] | None = None,
    ) -> Record:
        if not self._engine.owned:
            self._engine.databases.detach(self.path)
        with self._opened() as store:
            sent = LazyTables(list(tables), lambda name: streamed(tables[name], self._engine, store.engine))
            return store.write(record, tables if store is self.store else sent, derived, complete)

    @contextmanager
    def _opened(self) -> Iterator[Store]:
        with self._explained():
            if not isinstance(self._engine, GuestEngine) or isinstance(self.store, Folder):
                yield self.store
                return
            # A caller's connection may be read-only, or in a transaction, which can write to one database alone.
            with closing(self._engine.beside(self.path)) as writer:
                yield Database(writer, self.path, self._schema, True)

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
            with writing(self.path):
                yield
        except FileError as problem:
            raise OutputError(f"Cannot write {self.path}. {problem}") from problem
