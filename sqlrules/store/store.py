"""What a `.duckdb` file and a folder of Parquet files have in common: who owns which table, and what a run replaces."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path

from sqlrules.engine.base import Engine
from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table
from sqlrules.errors import Error, InputError, OutputError
from sqlrules.store.record import FORMAT_VERSION, JSON_COLUMNS, RUNS, Record, Stamp, as_row, from_row, stands_alone
from sqlrules.store.tables import Derived, LazyTables

Stamps = dict[str, Stamp | None]
"""The tables in a store, with None for each that sqlrules did not write."""


class Store(ABC):
    """A place that holds one result of mine, learn or cluster, and one of each command that applies it."""

    elsewhere: str
    """How to send results to another place."""
    can_hold_tables = True
    """If not, a run that has used `held` must check at its end that the tables were not replaced."""

    def __init__(self, engine: DuckDBEngine, path: Path) -> None:
        self.engine = engine
        self.reader: Engine = engine
        """The engine whose tables are written here, and on which `table` opens them."""
        self.path = path

    def steadily[Found](self, read: Callable[[], Found]) -> Found:
        """Call a function that reads the store, so that it sees no write half done. It may be called twice."""
        return read()

    def held(self, names: list[str]) -> Mapping[str, Table]:
        """Stored tables that no other run changes while the engine is open."""
        return LazyTables(names, self.table)

    def read_runs(self) -> list[Record]:
        """The runs stored here, the main one first."""
        stamps = self._stamps()
        if not stamps.get(RUNS):
            raise InputError(self._no_result())
        records = self._records(InputError)
        return sorted(records, key=lambda record: not stands_alone(record))

    def missing_from(self, record: Record) -> list[str]:
        """The run's tables that are gone, or come from another run."""
        stamps = self._stamps()
        return [name for name in record["tables"] if stamps.get(name) != Stamp(record["command"], record["run_id"])]

    def check_writable(self, command: str, names: Iterable[str], is_alone: bool) -> Stamps:
        stamps = self._stamps()
        self._refuse_foreign([*names, RUNS], stamps)
        others = {stamp.command for stamp in stamps.values() if stamp} - {command}
        for record in self._records(OutputError) if is_alone and others and RUNS in stamps else []:
            if record["command"] in others and stands_alone(record):
                raise OutputError(
                    f"{self} holds a result of {record['command']}, and has room for one. {self.elsewhere}"
                )
        return stamps

    def write(
        self,
        record: Record,
        tables: Mapping[str, Table],
        derived: Callable[[Record], Mapping[str, Derived]],
        complete: Callable[[Mapping[str, int]], Record] | None = None,
    ) -> Record:
        """Replace this command's tables and its row of `runs`, all or nothing.

        `complete` is given each table's number of rows, and returns the record as it is to be stored.
        """
        stamp = Stamp(record["command"], record["run_id"])
        with self._replacing():
            stamps = self.check_writable(stamp.command, tables, stands_alone(record))
            earlier = self._records(OutputError) if RUNS in stamps else []
            rows = {name: self._put(name, tables[name], stamp.text(name)) for name in tables}
            record = complete(rows) if complete else record
            views = {name: view for name, view in derived(record).items() if self._holds(view)}
            self._refuse_foreign(views, stamps)
            for name, view in views.items():
                self._put_derived(name, view, list(tables), stamp.text(name))
            for name, old in stamps.items():
                if old and old.command == stamp.command and name not in {*tables, *views, RUNS}:
                    self._remove(name)
            records = [other for other in earlier if other["command"] != stamp.command] + [record]
            self._put(RUNS, runs_view(self.engine, records), stamp.text(RUNS))
        return record

    def _refuse_foreign(self, names: Iterable[str], stamps: Stamps) -> None:
        for name in names:
            if name in stamps and not stamps[name]:
                raise OutputError(f"sqlrules did not write {self._describe(name)}, so it stays. {self.elsewhere}")

    def _records(self, refusal: type[Error]) -> list[Record]:
        rows = self.engine.inspect("store/read_runs", runs=self._readable(RUNS))
        for (row,) in rows:
            if row.get("format_version", 0) > FORMAT_VERSION:
                raise refusal(
                    f"{self} is in format {row['format_version']}, from sqlrules {row.get('sqlrules_version')}. "
                    f"This release knows formats up to {FORMAT_VERSION}: upgrade sqlrules."
                )
        try:
            return [from_row(row) for (row,) in rows]
        except KeyError, TypeError, ValueError, AttributeError:
            raise refusal(f"{self._describe(RUNS)} has been changed since sqlrules wrote it.") from None

    def _no_result(self) -> str:
        return f"{self} holds no result of sqlrules."

    @abstractmethod
    def table(self, name: str) -> Table:
        """A stored table, read in place."""

    @abstractmethod
    def copies(self, names: list[str]) -> Mapping[str, Table]:
        """Stored tables that stay as they are, whatever becomes of the store."""

    @abstractmethod
    def replaces(self, path: Path, table: str | None, command: str) -> bool:
        """Whether a run of the command would change an input: a file, a folder, or a table in a database."""

    @abstractmethod
    def _stamps(self) -> Stamps: ...

    @abstractmethod
    def _describe(self, name: str) -> str: ...

    @abstractmethod
    def _readable(self, name: str) -> Table:
        """What goes after FROM to read a stored table."""

    @abstractmethod
    def _replacing(self) -> AbstractContextManager[None]:
        """The changes made inside the block take effect together, if it ends well."""

    @abstractmethod
    def _put(self, name: str, table: Table, stamp: str) -> int:
        """Write a table, and count its rows."""

    @abstractmethod
    def _holds(self, view: Derived) -> bool: ...

    @abstractmethod
    def _put_derived(self, name: str, view: Derived, tables: list[str], stamp: str) -> None: ...

    @abstractmethod
    def _remove(self, name: str) -> None: ...


def runs_view(engine: Engine, records: list[Record]) -> Table:
    return engine.view("run_rows", "store/runs", rows=list(map(as_row, records)), json_columns=JSON_COLUMNS)
