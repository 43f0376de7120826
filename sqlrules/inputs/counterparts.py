"""Finds a stored run's values in new data, which may hold them in another type or spelling."""

from typing import NamedTuple

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table


class _Column(NamedTuple):
    table: Table
    column: str
    kind: str


def counterparts(engine: Engine, stored: Table, present: Table, column: str) -> Table:
    """A view of (stored_value, present_value, is_exact), for a column that both tables have."""
    stored_column, present_column = (
        _Column(table, column, engine.columns(table)[column]) for table in (stored, present)
    )
    return engine.view("counterparts", "inputs/counterparts", stored=stored_column, present=present_column)
