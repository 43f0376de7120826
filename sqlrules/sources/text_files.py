"""Reads delimited text, JSON Lines and workbooks into stored tables. No row is dropped or reshaped in silence."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from sqlrules.context import Context
from sqlrules.engine.column_types import TEXT, ColumnType
from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table
from sqlrules.errors import EngineError, InputError
from sqlrules.sources.columns import plain
from sqlrules.sources.decoding import decode
from sqlrules.sources.files import Files, literal_path, suffix_of
from sqlrules.sources.layout import FENCE, Layout, find_layout, is_total, is_wide, parse
from sqlrules.sources.opened import Request, Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.workbooks import copy_sheet
from sqlrules.text import counted, listed

_SAMPLE_LINES, _SAMPLE_CHARACTERS = 1000, 1 << 18
_LONGEST_LINE = 2_000_000
_SEPARATOR_WORDS = {"\t": "tab", " ": "space"}


def open_text_files(context: Context, files: Files, options: SourceOptions, request: Request) -> Source:
    """Each file has its own encoding, separator and title, but all have the same columns."""
    parts: dict[Path, Source] = {}
    with context.engine.local.tuned(preserve_insertion_order=True):
        for path in files.paths:
            if part := _open_file(context, path, files.format, options, request):
                parts[path], request = part, replace(request, as_lines="yes" if part.is_lines else "no")
    if not parts:
        raise InputError(f"{files.root} is empty" + (f" below line {options.skip}." if options.skip else "."))
    if len(files.paths) == 1:
        return parts[files.paths[0]]
    return _stacked(context.engine.local, files, parts)


def _open_file(context: Context, path: Path, format: str, options: SourceOptions, request: Request) -> Source | None:
    copy = context.engine.local.scratch / context.engine.unique_name("text")
    guesses: dict[str, Any]
    if format == "workbook":
        guesses = copy_sheet(context.engine.local, path, options.sheet, copy)
        options = replace(options, separator=",")
    else:
        # A pipe can be read only once.
        file = path if path.is_file() else _spooled(path, copy.with_suffix(".piped"))
        encoding = decode(file, copy, options.encoding)
        guesses = {} if options.encoding else {"encoding": encoding}
    try:
        if format == "json":
            return _load_json(context.engine.local, path, copy, guesses)
        with copy.open(encoding="utf-8") as text:
            lines = text.readlines(_SAMPLE_CHARACTERS)[:_SAMPLE_LINES]
        layout = find_layout(lines, options, suffix_of(path), request.as_lines)
        if layout is None:
            return None
        guesses |= _guessed(layout, options)
        _blot_out(copy, "".join(lines[: layout.lines_above_data]))
        _cut_off_footer(context, path, copy, layout)
        if layout.has_units:
            context.notice(f"Left out line {layout.lines_above_data} of {path}, which holds units.")
        if not layout.names:
            table = _load_lines(context.engine.local, path, copy, layout)
            return Source(table, {"items": ColumnType("VARCHAR[]")}, is_lines=True, guesses=guesses)
        table = _load_table(context.engine.local, path, copy, layout, request.trim)
        columns = {name: TEXT for name in layout.names if name}
        decimal = "point" if format == "workbook" else None
        return Source(table, columns, layout.separator, decimal, has_empty_rows=layout.has_empty_rows, guesses=guesses)
    finally:
        copy.unlink()


def _spooled(pipe: Path, file: Path) -> Path:
    with pipe.open("rb") as stream, file.open("wb") as out:
        shutil.copyfileobj(stream, out)
    return file


def _guessed(layout: Layout, options: SourceOptions) -> dict[str, Any]:
    found = {
        "separator": _SEPARATOR_WORDS.get(layout.separator, layout.separator),
        "skip": layout.title_lines,
        "no_header": bool(layout.names and not layout.header),
    }
    return {keyword: value for keyword, value in found.items() if value and not getattr(options, keyword)}


def _blot_out(copy: Path, top: str) -> None:
    """DuckDB parses the lines that it skips, so a stray quote in a title would swallow the file."""
    with copy.open("rb+") as file:
        file.write(re.sub(rb"[^\n]", b"-", top.encode()))


def _cut_off_footer(context: Context, path: Path, copy: Path, layout: Layout) -> None:
    with copy.open("rb+") as file:
        start = file.seek(max(0, copy.stat().st_size - _SAMPLE_CHARACTERS // 16))
        above, _, last = file.read().rstrip(f'{layout.separator}" \n'.encode()).rpartition(b"\n")
        rows = parse([last.decode(errors="replace")], layout.separator)
        has_total = above and rows and len(layout.names) > 1 and rows[0].cells != layout.header and is_total(rows[0])
        if has_total or last == FENCE.encode():
            file.truncate(start + len(above) + 1)
        if has_total:
            context.notice(f"Left out the last row of {path}, which is a total.")


def _load_table(engine: DuckDBEngine, path: Path, copy: Path, layout: Layout, trim: bool) -> Table:
    rejects, scans = Table(engine.unique_name("broken_rows")), Table(engine.unique_name("scanned_files"))
    try:
        table = engine.create(
            "text_rows",
            "sources/delimited",
            file=literal_path(copy),
            layout=layout,
            trim=trim,
            padded=is_wide(layout.header),
            longest_line=_LONGEST_LINE,
            rejects=rejects.name,
            scans=scans.name,
        )
        broken = engine.fetch("sources/broken_rows", rejects=rejects, blank=f'{layout.separator}" \t\n\xa0\x1a')
    except EngineError as problem:
        raise InputError(f"Cannot read {path}. {problem}") from problem
    engine.fetch("sources/drop_rejects", rejects=rejects, scans=scans)
    for position, text, fault, count in broken:
        others = f"\n{counted(count - 1, 'later row')} cannot be read either." if count > 1 else ""
        raise InputError(f"{path}, line {_line_at(copy, position)}: {_why(text, fault, layout)}{others}")
    return table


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
    line = text.strip("\n").partition("\n")[0]
    shown = line if len(line) <= 80 else line[:77] + "..."
    if fault == "LINE SIZE OVER MAXIMUM":
        return f"the row is longer than {_LONGEST_LINE:,} bytes, or a quote in it is never closed: {shown}"
    if fault == "UNQUOTED VALUE":
        return f"a quote is not closed, or not doubled inside a quoted value: {shown}\nMend that row."
    fields = counted(len(parse(text.splitlines(keepends=True), layout.separator)[0].cells), "field")
    first = "header" if layout.header else "first row"
    return (
        f"{fields}, where the {first} has {len(layout.names)}: {shown}\n"
        "Mend that row. If the file has no header and each line is a basket, give --shape lines."
    )


def _load_lines(engine: DuckDBEngine, path: Path, copy: Path, layout: Layout) -> Table:
    try:
        table = engine.create(
            "text_rows", "sources/split_lines", file=literal_path(copy), layout=layout, longest_line=_LONGEST_LINE
        )
    except EngineError as problem:
        raise InputError(f"Cannot read {path}. {problem}") from problem
    [(line,)] = engine.fetch("sources/open_quote", lines=table)
    if line is not None:
        number = line + layout.lines_above_data
        raise InputError(f"{path}, line {number}: a quote is not closed. A basket must be on one line.")
    return engine.view("source", "sources/nonblank_lines", lines=table)


def _load_json(engine: DuckDBEngine, path: Path, copy: Path, guesses: dict[str, Any]) -> Source | None:
    if not copy.stat().st_size:
        return None
    try:
        table = engine.create("json_rows", "sources/json", file=literal_path(copy))
    except EngineError as problem:
        reason = _first_bad_json(copy) if suffix_of(path) != ".json" else None
        raise InputError(
            f"Cannot read {path} as JSON. {reason or str(problem).replace(str(copy), str(path))}"
        ) from None
    if mixed := {name: kind for name, kind in engine.columns(table).items() if kind in ("JSON", "JSON[]")}:
        table = engine.view("source", "sources/json_text", rows=table, columns=mixed)
    return Source(table, engine.columns(table), guesses=guesses)


def _first_bad_json(copy: Path) -> str | None:
    """DuckDB's own message gives the wrong line."""
    with copy.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                json.loads(line.strip() or "null")
            except json.JSONDecodeError as problem:
                return f"In line {number}, at character {problem.colno}: {problem.msg}."
    return None


def _stacked(engine: DuckDBEngine, files: Files, parts: dict[Path, Source]) -> Source:
    (first_path, first), *_ = parts.items()
    keys = [key for key in files.partitions(first_path) if plain(key) not in map(plain, first.columns)]
    selects = []
    for path, part in parts.items():
        own = {name.casefold(): name for name in part.columns}
        if differences := own.keys() ^ {name.casefold() for name in first.columns}:
            raise InputError(
                f"{first_path} and {path} have different columns: only one has {listed(sorted(differences))}."
            )
        renamed = {name: own[name.casefold()] for name in first.columns}
        selects.append((part.table, renamed, {key: files.partitions(path).get(key) for key in keys}))
    table = engine.view("source", "sources/stacked", parts=selects)
    shared = {
        key: value for key, value in first.guesses.items() if all(p.guesses.get(key) == value for p in parts.values())
    }
    return replace(first, table=table, columns=engine.columns(table), guesses=shared)
