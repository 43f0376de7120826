"""Takes a row of totals off the end of a table, and tells it from a line whose item is called Total."""

import re

from sqlrules.sources import vocabulary
from sqlrules.sources.text.copies import TextFile, shortened
from sqlrules.sources.text.layout import FENCE, NUMBER, Layout, Row, parse

_TOTAL = re.compile(r"(grand )?totals?:?|sum|summe|gesamt(ergebnis)?|totaal|totale", re.IGNORECASE)
_TAIL_BYTES = 1 << 14


def cut_off_footer(file: TextFile, layout: Layout, first_rows: list[Row]) -> None:
    with file.copy.open("rb+") as copy:
        start = copy.seek(max(0, file.copy.stat().st_size - _TAIL_BYTES))
        above, _, last = copy.read().rstrip(f'{layout.separator}" \n'.encode()).rpartition(b"\n")
        line = last.decode(errors="replace")
        rows = parse([line], layout.separator)
        is_total = above and rows and len(layout.names) > 1 and _is_total(rows[0], first_rows[:-1], layout)
        if is_total or line == FENCE:
            copy.truncate(start + len(above) + 1)
        if is_total:
            file.context.notice(f"Left out the last row of {file.name}, which is a total: {shortened(line)!r}.")


def _is_total(row: Row, above: list[Row], layout: Layout) -> bool:
    label, *numbers = row.filled
    if not (above and _TOTAL.fullmatch(label) and all(map(NUMBER.fullmatch, numbers))):
        return False
    is_total = False
    for place, (name, cell) in enumerate(zip(layout.names, row.cells + [""] * len(layout.names), strict=False)):
        column = [other.cells[place] for other in above if other.cells[place : place + 1] not in ([], [""])]
        is_key = name and (vocabulary.is_id(name) or vocabulary.named([name], vocabulary.BASKET, vocabulary.SHOPPER))
        if cell == label:
            if is_key or 2 * sum(bool(NUMBER.fullmatch(value)) for value in column) > len(column):
                return True  # No item or category would stand in this column.
        elif not cell:
            is_total |= len(column) == len(above)
        elif is_key:
            return False
        else:
            is_total |= len(column) > 1 and any(_reaches_sum(cell, column, mark) for mark in ".,")
    return is_total


def _reaches_sum(total: str, column: list[str], decimal_mark: str) -> bool:
    """The column holds only the file's first rows, and its values may be rounded."""

    def number(cell: str) -> float:
        return float(re.sub(rf"[^-\d{decimal_mark}]", "", cell).replace(",", "."))

    try:
        return number(total) >= 0.99 * sum(number(cell) for cell in column if NUMBER.fullmatch(cell))
    except ValueError:
        return False
