"""Makes a source of a table that has its types already, and sees to it that every scan gives the same rows."""

import json
import re
from typing import Any

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.sources.opened import Source

_PANDAS_INDEX = re.compile(r"__index_level_\d+__")
_PLAIN_STEPS = {"SEQ_SCAN", "PARQUET_SCAN", "READ_PARQUET", "UNION"}


def typed_source(engine: Engine, table: Table) -> Source:
    """The unnamed index that pandas stores is no column, and times with a zone are kept to the microsecond."""
    columns = engine.columns(table)
    kept = {name: kind for name, kind in columns.items() if not _PANDAS_INDEX.fullmatch(name)} or columns
    if kept == columns and "TIMESTAMPTZ_NS" not in kept.values():
        return Source(table, columns)
    table = engine.view("source", "sources/usual_columns", table=table, columns=kept)
    return Source(table, engine.columns(table))


def stored(engine: Engine, table: Table) -> Table:
    with engine.tuned(preserve_insertion_order=True):
        return engine.create("source_rows", "engine/rows", table=table)


def is_plain_scan(engine: Engine, table: Table) -> bool:
    """Whether DuckDB would only pick, rename and filter stored rows. Anything else may differ from scan to scan.

    A filter that calls `random()` is a step of its own in the plan, and one that calls `now()` changes the plan.
    """
    plan, again = (engine.fetch("sources/plan", table=table)[-1][1] for _ in range(2))
    return plan == again and all(map(_is_plain, json.loads(plan)))


def _is_plain(step: dict[str, Any]) -> bool:
    is_scan = step["name"].strip() in _PLAIN_STEPS and "Sample Method" not in step["extra_info"]
    return is_scan and all(map(_is_plain, step["children"]))
