"""Reads Python objects: DuckDB relations, Arrow tables, pandas and Polars frames, and lists of baskets."""

import re
from typing import Any

import duckdb

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table
from sqlrules.errors import EngineError, InputError
from sqlrules.sources.opened import Source

_UNREPEATABLE = re.compile(
    r"\b(sample|tablesample|(global)?limit|\w*random\w*|randn?|uuid\w*|nextval)\b", re.IGNORECASE
)


def is_repeatable(sql: str) -> bool:
    """Whether every scan gives the same rows. If not, they must be stored first."""
    return not _UNREPEATABLE.search(sql)


def open_frame(engine: DuckDBEngine, frame: Any) -> Source:
    try:
        table, repeatable = _register(engine, frame)
        if not repeatable:
            with engine.tuned(preserve_insertion_order=True):
                table = engine.create("frame_rows", "engine/rows", table=table)
        return Source(table, engine.columns(table))
    except (EngineError, duckdb.Error, TypeError, ValueError) as problem:
        raise InputError(
            f"Cannot read this {type(frame).__name__}. A source is a path, a DuckDB relation, an Arrow table, "
            f"a pandas or Polars frame, or a list of baskets. {problem}"
        ) from problem


def _register(engine: DuckDBEngine, frame: Any) -> tuple[Table, bool]:
    if isinstance(frame, duckdb.DuckDBPyRelation):
        return _register_relation(engine, frame)
    if isinstance(frame, list | tuple):
        frame = _table_of_baskets(frame)
    elif hasattr(frame, "reset_index") and hasattr(frame, "columns"):
        frame = _plain_pandas(frame)
    # What has no shape, such as an Arrow stream, may be readable only once.
    return engine.register("frame", frame), hasattr(frame, "shape")


def _register_relation(engine: DuckDBEngine, relation: duckdb.DuckDBPyRelation) -> tuple[Table, bool]:
    if not engine.owned:
        try:
            return engine.register("frame", relation), is_repeatable(relation.sql_query())
        except EngineError:
            pass  # It belongs to another connection.
    return engine.register("frame", relation.to_arrow_reader()), False


def _table_of_baskets(baskets: Any) -> Any:
    import pyarrow

    if not all(isinstance(basket, list | tuple | set | frozenset) for basket in baskets):
        raise TypeError("Each basket must be a list, tuple or set of items.")
    return pyarrow.table({"items": [list(basket) for basket in baskets]})


def _plain_pandas(frame: Any) -> Any:
    """DuckDB reads neither an index, where a pivot leaves the basket ids, nor sparse columns."""
    sparse = [name for name, kind in frame.dtypes.items() if str(kind).startswith("Sparse")]
    if sparse:
        frame = frame.copy(deep=False)
        for name in sparse:
            frame[name] = frame[name].sparse.to_dense()
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return frame.reset_index(levels) if levels else frame
