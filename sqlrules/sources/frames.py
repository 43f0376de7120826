"""Reads Python objects: DuckDB relations, Arrow data, frames, arrays and collections of baskets."""

import re
from typing import Any

import duckdb

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table
from sqlrules.errors import EngineError, InputError
from sqlrules.sources.opened import Request, Source
from sqlrules.sources.tables import is_plain_scan, stored, typed_source
lazy from sqlrules.sources.objects import as_arrow

_UNREPEATABLE = re.compile(
    r"\b(sample|tablesample|(global)?limit|\w*random\w*|randn?|uuid\w*|nextval)\b", re.IGNORECASE
)


def is_repeatable(sql: str) -> bool:
    """Whether every scan gives the same rows. If not, they must be stored first."""
    return not _UNREPEATABLE.search(sql)


def open_frame(engine: DuckDBEngine, frame: Any, request: Request) -> Source:
    try:
        if isinstance(frame, duckdb.DuckDBPyRelation):
            return typed_source(engine, _table_of_relation(engine, frame))
        rows = as_arrow(frame, request)
        table = engine.register("frame", rows)
        # What has no shape, such as an Arrow stream, may be readable only once.
        return typed_source(engine, table if hasattr(rows, "shape") else stored(engine, table))
    except (EngineError, duckdb.Error, TypeError, ValueError) as problem:
        raise InputError(
            f"Cannot read this {type(frame).__name__}. A source is a path, a DuckDB relation, an Arrow table, "
            f"a pandas or Polars frame, a NumPy array, or a collection of baskets. {problem}"
        ) from problem


def _table_of_relation(engine: DuckDBEngine, relation: duckdb.DuckDBPyRelation) -> Table:
    if not engine.owned:
        try:
            table = engine.register("frame", relation)
        except EngineError:
            pass  # It belongs to another connection.
        else:
            return table if is_plain_scan(engine, table) else stored(engine, table)
    return stored(engine, engine.register("frame", relation.to_arrow_reader()))
