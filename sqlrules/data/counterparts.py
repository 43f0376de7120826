"""Finds a stored run's values in new data, which may hold them in another type or spelling."""

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table


def counterparts(engine: Engine, stored: Table, present: Table, column: str, any_case: bool = False) -> Table:
    """A view of (stored_value, present_value, is_exact), for a column that both tables have."""
    sides = {"stored": stored, "present": present}
    kinds = {side: engine.columns(table)[column] for side, table in sides.items()}
    return engine.view("counterparts", "data/counterparts", sides=sides, kinds=kinds, column=column, any_case=any_case)
