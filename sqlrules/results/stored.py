"""Opens an earlier result in the engine of a run."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.results.database import Database
from sqlrules.results.destination import folder_at
from sqlrules.results.record import RUNS, Record
from sqlrules.results.result import Result
from sqlrules.results.run import Run
from sqlrules.results.spark_folder import SparkFolder
from sqlrules.results.store import Store
from sqlrules.results.tables import LazyTables, moved
from sqlrules.text import listed


@dataclass(frozen=True)
class Stored:
    run: Record
    tables: Mapping[str, Table]


def open_stored(run: Run, results: object, schema: str = "main", table: str | None = None) -> Stored:
    """`results` is a path or a result object. `table` names a table that it must have."""

    def opened(record: Record, find: Callable[[str], Table], source: Engine) -> Stored:
        return Stored(record, LazyTables(record["tables"], lambda name: moved(name, find(name), source, run.engine)))

    if isinstance(results, Result):
        _having(table, [results.run], "This result")
        return opened(results.run, results.tables.__getitem__, results.engine)
    store = store_at(run, results, schema)

    def read() -> Stored:
        record = whole(store, _having(table, store.read_runs(), str(store)))
        return opened(record, store.held(record["tables"]).__getitem__, store.reader)

    stored = store.steadily(read)
    if isinstance(store, SparkFolder):
        run.last_checks.append(lambda: whole(store, stored.run))
    return stored


def store_at(run: Run, results: object, schema: str) -> Store:
    if not isinstance(results, str | os.PathLike):
        raise OptionError(f"RESULTS must be a path or a result of sqlrules, not {type(results).__name__}.")
    path = Path(results).expanduser()
    if not path.exists():
        raise InputError(f"{path} does not exist. RESULTS is the .duckdb file or folder that an earlier run wrote.")
    if path.is_dir():
        return folder_at(run.engine, path)
    if path.suffix == ".parquet" and path.with_stem(RUNS).exists():
        raise InputError(f"RESULTS is the whole folder, {path.parent}{os.sep}, not one of its files.")
    return Database(run.engine.local.holder_of(path), path, schema)


def whole(store: Store, record: Record) -> Record:
    if missing := store.missing_from(record):
        raise InputError(
            f"{store} is not a whole result. Missing, or from another run: {listed(missing)}. "
            f"Run {record['command']} again."
        )
    return record


def _having(table: str | None, records: list[Record], place: str) -> Record:
    for record in records:
        if table is None or table in record["tables"]:
            return record
    held = listed(name for record in records for name in record["tables"])
    raise InputError(f"{place} has no table {table}. It comes from {records[0]['command']}, and holds {held}.")
