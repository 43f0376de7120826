"""Cuts the numbers and dates of a table into ranges, so that they can be items."""

import math
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import Columns, ColumnType
from sqlrules.engine.quoting import Table

_EPOCH = datetime(1970, 1, 1)

Cuts = list[tuple[float, bool]]
"""In order, each value that starts a range, and whether it has that range to itself."""


class Range(NamedTuple):
    name: str
    end: float
    is_closed: bool


def can_be_cut(kind: ColumnType) -> bool:
    return kind.is_number or kind.is_date


def find_cuts(engine: Engine, source: Table, columns: Columns, bins: int) -> dict[str, Cuts]:
    """A column with no more values than bins is not cut."""
    ordered = {name: kind for name, kind in columns.items() if can_be_cut(kind)}
    cuts: dict[str, Cuts] = {}
    for place, value, is_alone in (
        engine.fetch("data/baskets/ranges", source=source, columns=ordered, bins=bins) if ordered else []
    ):
        cuts.setdefault(list(ordered)[place], []).append((value, is_alone))
    return cuts


def ranges_of(cuts: Cuts, kind: ColumnType) -> list[Range]:
    """Ranges that cover every value, so that new data falls into them too: (-inf, 0), 0, (0, 25), [25, inf)."""
    ranges, start = [], "(-inf"
    for value, is_alone in cuts:
        bound = _spelled(value, kind)
        ranges.append(Range(f"{start}, {bound})", value, False))
        if is_alone:
            ranges.append(Range(bound, value, True))
        start = f"({bound}" if is_alone else f"[{bound}"
    return [*ranges, Range(f"{start}, inf)", math.inf, True)]


def _spelled(value: float, kind: ColumnType) -> str:
    if kind.is_number:
        return repr(value + 0.0).removesuffix(".0")
    # In a double, the last moment of 9999 rounds up to a year that Python lacks.
    moment = _EPOCH + min(max(timedelta(seconds=value), datetime.min - _EPOCH), datetime.max - _EPOCH)
    return str(moment).removesuffix(" 00:00:00")
