"""Results as a folder of Parquet files.

A run writes its files into a hidden folder, and commits by renaming that. Then it moves them into place, `runs` last.
If it is killed on the way, whoever opens the folder next finishes the move.
"""

import glob
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.engine.scratch import locked
from sqlrules.engine.transfer import retyped
from sqlrules.errors import EngineError, Error
from sqlrules.store.record import RUNS, Stamp
from sqlrules.store.store import Stamps, Store
from sqlrules.store.tables import Derived, LazyTables

STAMP_FILE = "_sqlrules"
"""Holds the stamp of a table that is a folder of files, as Spark's are."""
_TABLE_FILE = re.compile(r"[a-z_]+\.parquet")


class Folder(Store):
    elsewhere = "Choose another --out."

    def __init__(self, engine: DuckDBEngine, path: Path) -> None:
        super().__init__(engine, path)
        self._writing, self._written = path / ".sqlrules-writing", path / ".sqlrules-written"
        self._known: dict[tuple[str, int, int], Stamp | None] = {}

    def __str__(self) -> str:
        return str(self.path)

    def steadily[Found](self, read: Callable[[], Found]) -> Found:
        """A reader waits for a writer only if the files moved under its first try."""
        if version := self._version():
            with suppress(Error, OSError):
                found = read()
                if self._version() == version:
                    return found
        with locked(self.path):
            self._move_into_place()
            return read()

    def table(self, name: str) -> Table:
        return self.engine.view(f"stored_{name}", "engine/rows", table=self._readable(name))

    def held(self, names: list[str]) -> Mapping[str, Table]:
        # A writer replaces a file and never changes one, so a second name for it keeps its rows.
        return self._set_aside(names, _link_or_copy)

    def copies(self, names: list[str]) -> Mapping[str, Table]:
        return self._set_aside(names, shutil.copyfile)

    def replaces(self, path: Path, table: str | None, command: str) -> bool:
        here, path = self.path.resolve(), path.resolve()
        if here.is_relative_to(path):
            return True
        if not path.is_relative_to(here):
            return False
        file = here / path.relative_to(here).parts[0]
        stamp = self._read_stamp(file) if _TABLE_FILE.fullmatch(file.name) else None
        return stamp is not None and (stamp.command == command or file.stem == RUNS)

    def _version(self) -> tuple[int, int] | None:
        """What changes with every write, since `runs` is moved last. There is none while files are being moved."""
        if self._written.exists() or not self._file(RUNS).exists():
            return None
        status = self._file(RUNS).stat()
        return status.st_ino, status.st_mtime_ns

    def _set_aside(self, names: list[str], copy: Callable[[str, str], object]) -> Mapping[str, Table]:
        files = {name: self.engine.scratch / f"{self.engine.unique_name(name)}.parquet" for name in names}
        for name, file in files.items():
            if self._file(name).is_dir():
                shutil.copytree(self._file(name), file, copy_function=copy)
            else:
                copy(str(self._file(name)), str(file))
        return LazyTables(
            names, lambda name: self.engine.view(f"stored_{name}", "engine/rows", table=self._scan(files[name]))
        )

    def _file(self, name: str) -> Path:
        return self.path / f"{name}.parquet"

    def _part(self, name: str) -> Path:
        return self._writing / f"{name}.part"

    def _stamps(self) -> Stamps:
        # Where the file system ignores letter case, `Rules.parquet` stands in the way of `rules.parquet`.
        names = {file.name.lower() for file in self.path.iterdir()} if self.path.is_dir() else set()
        files = [self.path / name for name in sorted(names) if _TABLE_FILE.fullmatch(name)]
        return {file.stem: self._read_stamp(file) for file in files if os.path.lexists(file)}

    def _read_stamp(self, file: Path) -> Stamp | None:
        if (file / STAMP_FILE).is_file():
            return Stamp.read(file.stem, (file / STAMP_FILE).read_text())
        if not file.is_file():
            return None
        status = file.stat()
        version = (file.name, status.st_ino, status.st_mtime_ns)
        if version not in self._known:
            self._known[version] = None
            with suppress(EngineError):
                for (text,) in self.engine.inspect("store/read_stamp", file=_pattern(file)):
                    self._known[version] = Stamp.read(file.stem, text)
        return self._known[version]

    def _describe(self, name: str) -> str:
        return str(self._file(name))

    def _readable(self, name: str) -> Table:
        return self._scan(self._file(name))

    def _scan(self, file: Path) -> Table:
        pattern = _pattern(file) + ("/*.parquet" if file.is_dir() else "")
        return Table(f"read_parquet({self.engine.dialect.literal(pattern)}, hive_partitioning = false)")

    @contextmanager
    def _replacing(self) -> Iterator[None]:
        is_new = not self.path.exists()
        self.path.mkdir(parents=True, exist_ok=True)
        with locked(self.path):
            self._move_into_place()
            shutil.rmtree(self._writing, ignore_errors=True)
            self._writing.mkdir()
            try:
                self.engine.note(self.engine.render("store/make_folder", folder=str(self.path.absolute())))
                yield
                self._writing.rename(self._written)
            finally:
                shutil.rmtree(self._writing, ignore_errors=True)
                self._move_into_place()
                if is_new and not any(self.path.iterdir()):
                    self.path.rmdir()

    def _move_into_place(self) -> None:
        if not self._written.exists():
            return
        for change in sorted(self._written.iterdir(), key=lambda change: (change.stem == RUNS, change.name)):
            file, is_new = self._file(change.stem), change.suffix == ".part"
            if file.is_dir():
                shutil.rmtree(file)
            elif change.is_dir() or not is_new:
                file.unlink(missing_ok=True)
            if is_new:
                change.replace(file)
            else:
                change.unlink()
        self._written.rmdir()

    def _put(self, name: str, table: Table, stamp: str) -> int:
        types = self.engine.columns(table) if name != RUNS else {}
        lossless = {column: _without_128_bits(kind) for column, kind in types.items()}
        select = self.engine.render("engine/rows", table=retyped(self.engine, table, types, lossless))
        return self._copy(name, stamp, select, logged=select)

    def _holds(self, view: Derived) -> bool:
        return view.always_write

    def _put_derived(self, name: str, view: Derived, tables: list[str], stamp: str) -> None:
        select, logged = (
            self.engine.render(view.template, **{table: self._scan(file(table)) for table in tables}, **view.values)
            for file in (self._part, self._file)
        )
        self._copy(name, stamp, select, logged)

    def _copy(self, name: str, stamp: str, select: Sql, logged: Sql) -> int:
        template, part, file = "store/write_parquet", self._part(name).absolute(), self._file(name).absolute()
        for_log = self.engine.render(template, select=logged, file=str(file), stamp=stamp)
        with self.engine.step(template, select=select, file=str(part), stamp=stamp) as statement:
            [(rows,)] = self.engine.run(statement, for_log)
        return int(rows)

    def _remove(self, name: str) -> None:
        self._part(name).with_suffix(".stale").touch()


def _link_or_copy(file: str, copy: str) -> None:
    try:
        os.link(file, copy)
    except OSError:
        shutil.copyfile(file, copy)


def _without_128_bits(kind: str) -> str:
    """Parquet has no such integers, and DuckDB would round them to doubles."""
    return re.sub(r"^(U?)HUGEINT", lambda match: "VARCHAR" if match[1] else "DECIMAL(38, 0)", kind)


def _pattern(file: Path) -> str:
    return glob.escape(str(file.absolute()))
