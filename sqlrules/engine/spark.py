"""The Spark engine. Each work table is a checkpoint on the executors, so no plan grows from level to level."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sqlrules.engine.base import Engine, Row
from sqlrules.engine.column_types import Columns, ColumnType
from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import DIALECTS, Sql, Table
from sqlrules.engine.spark_sessions import session_for
from sqlrules.errors import DataError, EngineError, Error

_SMALL_TABLE = 60_000
_DUCKDB_TYPES = {
    "string": "VARCHAR",
    "binary": "BLOB",
    "int": "INTEGER",
    "timestamp_ntz": "TIMESTAMP",
    "timestamp": "TIMESTAMP WITH TIME ZONE",
}


class SparkEngine(Engine):
    dialect = DIALECTS["spark"]
    has_row_order = False

    def __init__(self, spark: Any) -> None:
        """`spark` is a session, or the master for a new one."""
        self.owned = isinstance(spark, str)
        self.connection = session_for(spark)
        self._local = DuckDBEngine()
        self._local.progress.stop()
        self._checkpoints: dict[str, Any] = {}
        super().__init__(prefix=f"sqlrules_{os.urandom(4).hex()}_")

    @property
    def local(self) -> DuckDBEngine:
        """The engine for this machine's files."""
        return self._local

    def prepare(self) -> None:
        self._local.prepare()

    def columns(self, table: Table) -> Columns:
        """Types go by DuckDB's names."""
        return {column.name: ColumnType(_duckdb_type(column.dataType)) for column in self.relation(table).schema}

    def register(self, name: str, frame: Any) -> Table:
        name = self.unique_name(name)
        with self._guarded():
            frame = self.connection.createDataFrame(frame.read_all()) if hasattr(frame, "read_all") else frame
            frame.createTempView(name)
        # It is a view, although no SELECT made it.
        self._made[name] = Sql("-- a frame")
        return Table(name)

    def read_parquet(self, paths: Sequence[Path | str], root: Path | None = None, text: Sequence[str] = ()) -> Table:
        """Local files or URIs. The folders below `root` are partitions, of which those in `text` stay text."""
        places = [re.sub(r"[\\*?[\]{}]", r"\\\g<0>", _uri(path)) if isinstance(path, Path) else path for path in paths]
        options: Mapping[str, str] = {"basePath": _uri(root)} if root else {}
        with self._guarded():
            frame = self.connection.read.options(**options).parquet(*places)
            if text:
                kinds = ((name, "string" if name in text else kind) for name, kind in frame.dtypes)
                schema = ", ".join(f"{self.dialect.identifier(name)} {kind}" for name, kind in kinds)
                frame = self.connection.read.options(**options).schema(schema).parquet(*places)
        return self.register("files", frame)

    def write_parquet(self, select: Sql, folder: Path) -> None:
        self.fetch("store/spark_write", select=select, folder=_uri(folder))

    def relation(self, table: Table) -> Any:
        with self._guarded():
            return self.connection.table(table.name)

    def stream(self, table: Table) -> Any:
        with self._guarded():
            return self.relation(table).toArrow().to_reader()

    def close(self) -> None:
        if self.closed:
            return
        self.progress.stop()
        # If the session has stopped, its tables went with it.
        with suppress(Error, OSError):
            self.drop_all_but()
        self._local.close()
        self.closed = True

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        from py4j.protocol import Py4JError
        from pyspark.errors import AnalysisException, PySparkException

        self._check_open()
        try:
            yield
        except (PySparkException, Py4JError) as problem:
            # What follows the first line is a plan or a stack of Java calls.
            message = str(getattr(problem, "java_exception", problem)).strip().split("\n")[0]
            kind = EngineError if isinstance(problem, AnalysisException) else DataError
            raise kind(f"Spark: {message.split(' SQLSTATE')[0]}") from problem

    def _execute(self, statement: str) -> list[Row]:
        with self._guarded():
            frame = self.connection.sql(statement)
            return [tuple(map(_plain, row)) for row in frame.collect()] if frame.columns else []

    def _create_table(self, name: str, select: Sql) -> int:
        from pyspark import StorageLevel

        with self._logged(f"cache table {name} as\n{select}"), self._guarded():
            # A second copy outlives the loss of an executor.
            copies = 1 if re.fullmatch(r"local(\[.*)?", self.connection.sparkContext.master) else 2
            storage = StorageLevel(
                useDisk=True, useMemory=True, useOffHeap=False, deserialized=True, replication=copies
            )
            frame = self.connection.sql(select).localCheckpoint(eager=False, storageLevel=storage)
            # Only the JVM's own RDD can be freed at once, or stored and counted in one job.
            self._checkpoints[name] = frame._jdf.logicalPlan().rdd()
            rows: int = self._checkpoints[name].count()
            # In one piece, a small table needs no shuffle. The limit tells the planner its size, for broadcasts.
            (frame.coalesce(1).limit(rows) if rows <= _SMALL_TABLE else frame).createTempView(name)
        return rows

    def _drop(self, name: str, kind: str) -> None:
        self.run(f"drop view if exists {name}")
        if name in self._checkpoints:
            with self._guarded():
                self._checkpoints.pop(name).unpersist(False)


AnyEngine = DuckDBEngine | SparkEngine
"""Either has `local`, the engine for this machine's files."""


def _uri(path: Path) -> str:
    """Without a scheme, a cluster would look in its own file system."""
    return f"file:{path.absolute().as_posix()}"


def _duckdb_type(kind: Any) -> str:
    if kind.typeName() == "array":
        return f"{_duckdb_type(kind.elementType)}[]"
    name: str = kind.simpleString()
    return _DUCKDB_TYPES.get(name, name.upper())


def _plain(value: Any) -> Any:
    """A struct becomes a dict, as it does in DuckDB."""
    if isinstance(value, list):
        return list(map(_plain, value))
    return value.asDict(recursive=True) if hasattr(value, "asDict") else value
