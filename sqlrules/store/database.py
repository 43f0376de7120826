"""Results as tables in one schema of a `.duckdb` file."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import Error
from sqlrules.store.record import RUNS, Stamp
from sqlrules.store.store import Stamps, Store
from sqlrules.store.tables import Derived, materialized
from sqlrules.text import listed


class Database(Store):
    elsewhere = "Choose another --out or --schema."

    def __init__(self, engine: DuckDBEngine, path: Path, schema: str, writable: bool = False) -> None:
        super().__init__(engine, path)
        self._schema = schema
        self._writable = writable
        self._views: set[str] = set()

    def __str__(self) -> str:
        return str(self.path) if self._schema == "main" else f"{self.path} (schema {self._schema})"

    def table(self, name: str) -> Table:
        return self._readable(name)

    def copies(self, names: list[str]) -> Mapping[str, Table]:
        return {name: materialized(self.engine, name, self.table(name)) for name in names}

    def replaces(self, path: Path, table: str | None, command: str) -> bool:
        if table is None or path.resolve() != self.path.resolve():
            return False
        schema, _, name = table.lower().rpartition(".")
        stamp = self._stamps().get(name) if schema in ("", self._schema.lower()) else None
        return stamp is not None and (stamp.command == command or name == RUNS)

    @property
    def _catalog(self) -> str:
        return self.engine.databases.attach(self.path, self._writable)

    def _listing(self) -> list[tuple[str, str, str, str | None]]:
        return self.engine.inspect("store/list_tables", catalog=self._catalog) if self.path.exists() else []

    def _stamps(self) -> Stamps:
        here = [row for row in self._listing() if row[0].lower() == self._schema.lower()]
        self._views = {name for _, name, kind, _ in here if kind == "view"}
        return {name.lower(): Stamp.read(name, comment) for _, name, _, comment in here}

    def _no_result(self) -> str:
        schemas = [schema for schema, name, _, comment in self._listing() if name == RUNS and Stamp.read(name, comment)]
        return super()._no_result() + (f" Give --schema with one of: {listed(schemas)}." if schemas else "")

    def _describe(self, name: str) -> str:
        return f"the table {name} in {self}"

    def _readable(self, name: str) -> Table:
        return Table(".".join(map(self.engine.dialect.identifier, (self._catalog, self._schema, name))))

    @contextmanager
    def _replacing(self) -> Iterator[None]:
        is_new = not self.path.exists()
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # If this fails, the file may be another run's, and must stay.
        catalog = self._catalog
        try:
            self.engine.fetch("store/begin", catalog=catalog, schema=self._schema, is_owned=self.engine.owned)
            yield
            self.engine.run("commit")
        except BaseException:
            with suppress(Error):
                self.engine.run("rollback")
            if is_new:
                self.engine.databases.detach(self.path)
                self.path.unlink(missing_ok=True)
            raise

    def _put(self, name: str, table: Table, stamp: str) -> int:
        [(rows,)] = self.engine.fetch("store/write_table", target=self._readable(name), table=table)
        self._stamp("table", name, stamp)
        return int(rows)

    def _holds(self, view: Derived) -> bool:
        return True

    def _put_derived(self, name: str, view: Derived, tables: list[str], stamp: str) -> None:
        # A bare name finds the view's own schema under any file name or alias, unless a TEMP view hides it.
        self.engine.drop_views(tables)
        select = self.engine.render(view.template, **{table: Table(table) for table in tables}, **view.values)
        self.engine.fetch("store/write_view", target=self._readable(name), select=select)
        self._stamp("view", name, stamp)

    def _stamp(self, kind: str, name: str, stamp: str) -> None:
        self.engine.fetch("store/stamp", kind=Sql(kind), target=self._readable(name), stamp=stamp)

    def _remove(self, name: str) -> None:
        self.engine.run(f"drop {'view' if name in self._views else 'table'} if exists {self._readable(name).name}")
