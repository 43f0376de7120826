"""Reads a table whose fields are parted by a separator. Every cell stays text."""

from pathlib import Path

from sqlrules.engine.column_types import TEXT
from sqlrules.engine.quoting import Table
from sqlrules.sources.opened import Source
from sqlrules.sources.text.copies import LONGEST_LINE, TextFile, shortened
from sqlrules.sources.text.layout import Layout, is_wide, parse
from sqlrules.text import counted


def read_table(file: TextFile, layout: Layout) -> Source:
    file.check_width(len(layout.names))
    table = _load(file, layout)
    if layout.header and layout.may_repeat_header and len(layout.names) > 1:
        table = _without_repeated_headers(file, layout, table)
    columns = {name: TEXT for name in layout.names if name}
    return Source(table, columns, layout.separator, has_empty_rows=layout.has_empty_rows)


def _load(file: TextFile, layout: Layout) -> Table:
    engine = file.engine
    rejects, scans = Table(engine.unique_name("broken_rows")), Table(engine.unique_name("scanned_files"))
    table = engine.create(
        "text_rows",
        "sources/delimited",
        layout=layout,
        trim=file.request.trim,
        padded=is_wide(layout.header),
        rejects=rejects.name,
        scans=scans.name,
        **file.in_sql,
    )
    broken = engine.fetch("sources/broken_rows", rejects=rejects, blank=f'{layout.separator}" \t\n\xa0\x1a')
    engine.fetch("sources/drop_rejects", rejects=rejects, scans=scans)
    for position, text, fault, count in broken:
        others = f"\n{counted(count - 1, 'later row')} cannot be read either." if count > 1 else ""
        raise file.bad_line(_line_at(file.copy, position), _why(text, fault, layout) + others)
    return table


def _without_repeated_headers(file: TextFile, layout: Layout, table: Table) -> Table:
    header = {name: cell for name, cell in zip(layout.names, layout.header, strict=False) if name and cell}
    [(repeats,)] = file.engine.fetch("sources/repeated_headers", table=table, header=header, counting=True)
    if not repeats:
        return table
    file.context.notice(f"Left out {counted(repeats, 'repeat')} of the header in {file.name}.")
    rows = file.engine.create("text_rows", "sources/repeated_headers", table=table, header=header, counting=False)
    file.engine.drop(table)
    return rows


def _line_at(copy: Path, position: int) -> int:
    """DuckDB counts a quoted line break as no line; an editor counts it."""
    number = 1
    with copy.open("rb") as file:
        while position > 0 and (block := file.read(min(position, 1 << 20))):
            position -= len(block)
            number += block.count(b"\n")
        # The position can be that of the blank lines before the row.
        while file.read(1) == b"\n":
            number += 1
    return number


def _why(text: str, fault: str, layout: Layout) -> str:
    shown = shortened(text.strip("\n").partition("\n")[0])
    if fault == "LINE SIZE OVER MAXIMUM":
        return f"the row is longer than {LONGEST_LINE:,} bytes, or a quote in it is never closed: {shown}"
    if fault == "UNQUOTED VALUE":
        return f"a quote is not closed, or not doubled inside a quoted value: {shown}\nMend that row."
    fields = counted(len(parse(text.splitlines(keepends=True), layout.separator)[0].cells), "field")
    first = "header" if layout.header else "first row"
    return (
        f"{fields}, where the {first} has {len(layout.names)}: {shown}\n"
        "Mend that row. If the file has no header and each line is a basket, give --shape lines."
    )
