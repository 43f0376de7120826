"""Opens an earlier result in the engine of a run."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.results.database import Database
from sqlrules.results.folder import Folder
from sqlrules.results.record import RUNS, Record
from sqlrules.results.result import Result
from sqlrules.results.run import Run
from sqlrules.results.store import Store
from sqlrules.results.tables import LazyTables, materialized, streamed
from sqlrules.text import listed


@dataclass(frozen=True)
class Stored:
    run: Record
    tables: Mapping[str, Table]


def open_stored(run: Run, results: object, schema: str = "main", table: str | None = None) -> Stored:
    """`results` is a path or a result object. `table` names a table that it must have."""
    if isinstance(results, Result):
        _having(table, [results.run], "This result")
        return Stored(results.run, _tables_of(results, run))
    store = store_at(run, results, schema)
    record = whole(store, _having(table, store.read_runs(), str(store)))
    if isinstance(store, Folder):
        # Nothing stops another run from replacing the files while this one reads them.
        run.last_checks.append(lambda: whole(store, record))
    return Stored(record, LazyTables(record["tables"], store.table))


def store_at(run: Run, results: object, schema: str) -> Store:
    if not isinstance(results, str | os.PathLike):
        raise OptionError(f"RESULTS must be a path or a result of sqlrules, not {type(results).__name__}.")
    path = Path(results).expanduser()
    if not path.exists():
        raise InputError(f"{path} does not exist. RESULTS is the .duckdb file or folder that an earlier run wrote.")
    if path.is_dir():
        return Folder(run.engine, path)
    if path.suffix == ".parquet" and path.with_stem(RUNS).exists():
        raise InputError(f"RESULTS is the whole folder, {path.parent}{os.sep}, not one of its files.")
    return Database(run.engine, path, schema)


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


def _tables_of(result: Result, run: Run) -> Mapping[str, Table]:
    def fetch(name: str) -> Table:
        table = result.tables[name]
        if result.engine.connection is run.engine.connection:
            return Table(table.name)
        return materialized(run.engine, name, streamed(table, result.engine, run.engine))

    return LazyTables(result.run["tables"], fetch)
