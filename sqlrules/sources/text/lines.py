"""Reads a file with a basket on each line."""

import re
from itertools import pairwise

from sqlrules.engine.column_types import TEXT, TEXT_LIST
from sqlrules.sources.opened import ITEMS, Source
from sqlrules.sources.text.copies import TextFile
from sqlrules.sources.text.layout import Layout, Row

_FEWEST_KEYS, _FEWEST_COUNTING_KEYS, _FEWEST_RISING_KEYS = 3, 5, 20


def read_lines(file: TextFile, layout: Layout, has_keys: bool) -> Source:
    """With keys, the result is a table of two columns, so that `--shape list` pins it and `--shape lines` does not."""
    lines = file.engine.create("text_rows", "sources/split_lines", layout=layout, **file.in_sql)
    [(line,)] = file.engine.fetch("sources/open_quote", lines=lines)
    if line is not None:
        raise file.bad_line(line + layout.lines_above_data, "a quote is not closed. A basket must be on one line.")
    table = file.engine.view("source", "sources/nonblank_lines", lines=lines, has_keys=has_keys)
    if not has_keys:
        return Source(table, {ITEMS: TEXT_LIST}, is_lines=True)
    file.context.notice(
        f"The first field numbers the lines of {file.name}, so it is the basket's key. "
        "If it is an item, give --shape lines."
    )
    return Source(table, {"basket_id": TEXT, ITEMS: TEXT_LIST}, layout.separator)


def are_numbered(rows: list[Row]) -> bool:
    """Whether the first fields are keys, such as 1, 2, 3 or T100, T200. Unlike items, keys never start two lines."""
    keys, items = [row.cells[0] for row in rows], [item for row in rows for item in row.filled[1:]]
    forms = set(map(_form_of, keys))
    if len(forms) != 1 or "0" not in min(forms) or not _FEWEST_KEYS <= len(keys) == len(set(keys)) <= 2 * len(items):
        return False
    if 10 * sum(_form_of(item) in forms for item in items) < len(items):
        return True
    # The items look like the keys, so only the keys' order can tell.
    numbers = [int(re.sub(r"\D", "", key)[-18:]) for key in keys]
    steps = {following - number for number, following in pairwise(numbers)}
    if min(steps) < 1 or len(keys) < (_FEWEST_COUNTING_KEYS if len(steps) == 1 else _FEWEST_RISING_KEYS):
        return False
    return not (set(keys) & set(items) and all(map(_is_sorted, rows)))


def _form_of(field: str) -> str:
    return re.sub(r"\d+", "0", field)


def _is_sorted(row: Row) -> bool:
    """Files of numbered items, such as FIMI's, list each basket's items in rising order."""
    return all((len(item), item) < (len(following), following) for item, following in pairwise(row.filled))
