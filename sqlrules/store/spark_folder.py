"""A folder of results that Spark writes: each `TABLE.parquet` is itself a folder, with a file from each task."""

from collections.abc import Mapping
from pathlib import Path

from sqlrules.engine.quoting import Sql, Table
from sqlrules.engine.spark import SparkEngine
from sqlrules.errors import OutputError
from sqlrules.store.folder import STAMP_FILE, Folder
from sqlrules.store.record import RUNS
from sqlrules.store.tables import Derived, LazyTables, materialized, moved


class SparkFolder(Folder):
    can_hold_tables = False

    def __init__(self, spark: SparkEngine, path: Path) -> None:
        super().__init__(spark.local, path)
        self.reader = self._spark = spark

    def table(self, name: str) -> Table:
        if self._file(name).is_dir():
            return self._spark.read_parquet([self._file(name)])
        # DuckDB wrote this one, perhaps where no executor can see it.
        return moved(name, super().table(name), self.engine, self._spark)

    def held(self, names: list[str]) -> Mapping[str, Table]:
        """The executors see the folder alone, so they read it in place. The run checks at its end that it stayed."""
        return LazyTables(names, self.table)

    def copies(self, names: list[str]) -> Mapping[str, Table]:
        return {name: materialized(self._spark, name, self.table(name)) for name in names}

    def _put(self, name: str, table: Table, stamp: str) -> int:
        if name == RUNS:
            return super()._put(name, table, stamp)
        self._write(name, self._spark.render("engine/rows", table=table), stamp)
        return table.rows if table.rows >= 0 else self._spark.count(self._spark.read_parquet([self._part(name)]))

    def _put_derived(self, name: str, view: Derived, tables: list[str], stamp: str) -> None:
        written = {table: self._spark.read_parquet([self._part(table)]) for table in tables}
        self._write(name, self._spark.render(view.template, **written, **view.values), stamp)

    def _write(self, name: str, select: Sql, stamp: str) -> None:
        self._spark.write_parquet(select, self._part(name))
        if not any(self._part(name).glob("*.parquet")):
            raise OutputError(f"The executors did not write to {self.path}. Choose an --out that all machines share.")
        (self._part(name) / STAMP_FILE).write_text(stamp)
