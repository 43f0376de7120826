"""Finds the items that a name in an option stands for, for `mine`, `show` and `report` alike."""

import re
from collections.abc import Iterable

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table

_STEPS = "patterns/names"


def find_items(engine: Engine, names: Iterable[str], items: Table, labels: Table | None, has_columns: bool) -> Table:
    """A row (name, item) for each match. `items` has the column `item`, and `labels` has `label` too.

    With `has_columns`, the items are the cells of a table, spelled `column=value`.
    """
    names = sorted(set(names))
    exact = engine.create("named_items", f"{_STEPS}/exact", names=names, items=items, labels=labels)
    found = {name for name, _ in engine.fetch("engine/rows", table=exact)}
    if not (others := [name for name in names if name not in found]):
        return exact
    # Spark cannot normalise text inside a join, so the names are normalised first.
    normalised = engine.fetch(f"{_STEPS}/normalised", names=others)
    return engine.create(
        "named_items",
        f"{_STEPS}/loose",
        names=[(name, text, _like_pattern(text)) for name, text in normalised],
        exact=exact,
        items=items,
        labels=labels,
        has_columns=has_columns,
    )


def _like_pattern(name: str) -> str:
    return re.sub(r"\*+", "%", re.sub("[!%_]", r"!\g<0>", name))
