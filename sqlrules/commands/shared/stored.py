"""Opens an earlier result in the engine of a run."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from sqlrules.commands import COMMANDS, find_command
from sqlrules.commands.shared.options import EngineOptions, StoredOptions
from sqlrules.commands.shared.run import Run
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.store.database import Database
from sqlrules.store.destination import folder_at
from sqlrules.store.record import RUNS, Record
from sqlrules.store.result import Result
from sqlrules.store.store import Store
from sqlrules.store.tables import LazyTables, moved
from sqlrules.text import listed


@dataclass(frozen=True)
class Stored:
    run: Record
    tables: Mapping[str, Table]


def open_stored(run: Run, results: object, schema: str = "main", table: str | tuple[str, ...] = ()) -> Stored:
    """`results` is a path or a result object. It must have the `table`, or one of several."""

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
    if not store.can_hold_tables:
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


def _having(table: str | tuple[str, ...], records: list[Record], place: str) -> Record:
    wanted = {table} if isinstance(table, str) else set(table)
    for record in records:
        if not wanted or wanted & set(record["tables"]):
            return record
    held = listed(name for record in records for name in record["tables"])
    raise InputError(
        f"{place} has no table {' or '.join(sorted(wanted))}. It comes from {records[0]['command']}, and holds {held}."
    )


@contextmanager
def opened(options: StoredOptions, in_duckdb: bool = False) -> Iterator[Result]:
    """The result that RESULTS names. A saved one is read in place, for the length of the block.

    With `in_duckdb`, a result on another engine has its tables copied, each when it is first used.
    """
    given = options.results
    if isinstance(given, Result) and (not in_duckdb or given.engine is given.engine.local):
        yield given
        return
    with Run("open", EngineOptions()) as run:
        stored = open_stored(run, given, options.schema)
        yield result_class(stored.run)(run.engine, stored.tables, stored.run)
        for check in run.last_checks:
            check()


def result_class(record: Record) -> type[Result]:
    if record["command"] not in COMMANDS:
        raise InputError(f"This result comes from {record['command']}, which this release lacks: upgrade sqlrules.")
    kind: type[Result] = find_command(record["command"]).returns
    return kind
