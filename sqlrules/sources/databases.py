"""Reads a query, or a table of a `.duckdb` file or of the caller's connection."""

from dataclasses import replace
from pathlib import Path

from sqlrules.context import Context
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import EngineError, InputError
from sqlrules.sources.columns import match_column
from sqlrules.sources.files import Files
from sqlrules.sources.opened import Request, Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.tables import is_plain_scan, stored, typed_source
from sqlrules.text import listed


def open_query(engine: Engine, query: str) -> Source:
    """The rows are stored, so that the query runs once."""
    try:
        with engine.tuned(preserve_insertion_order=True):
            table = engine.create("query_rows", "sources/query", query=Sql(query.strip().rstrip("; \n")))
    except EngineError as problem:
        raise InputError(f"--query failed. {problem}") from problem
    return typed_source(engine, table)


def open_callers_table(engine: Engine, name: str) -> Source:
    try:
        table = engine.view("source", "sources/named_table", name=name)
        return typed_source(engine, table if is_plain_scan(engine, table) else stored(engine, table))
    except EngineError as problem:
        raise InputError(f"Cannot read the table {name!r}. {problem}") from problem


def read(context: Context, files: Files, options: SourceOptions, _request: Request) -> Source:
    path, *others = files.paths
    if others:
        raise InputError(f"{options.source} matches several .duckdb files. Name one.")
    engine, quoted = context.engine, context.engine.dialect.identifier
    catalog = context.attach(path)
    found = engine.fetch("sources/tables", catalog=catalog)
    query, guesses = options.query, {}
    if query is None:
        tables = {row[1] if row[0] == "main" else f"{row[0]}.{row[1]}": row for row in found}
        chosen = _choose_table(path, {full: row[1] for full, row in tables.items()}, options.table)
        guesses = {} if options.table else {"table": chosen}
        *names, is_view = tables[chosen]
        table = Table(".".join(map(quoted, [catalog, *names])))
        if not is_view:
            return replace(typed_source(engine, table), guesses=guesses)
        query = f"select * from {table.name}"
    # A query or a view names tables as if the file were the current database. New tables go to the first schema.
    schemas = [f"{quoted(catalog)}.{quoted(name)}" for name in dict.fromkeys(["main", *(row[0] for row in found)])]
    with engine.tuned(search_path=",".join(["work.main", *schemas] if engine.owned else schemas)):
        return replace(open_query(engine, query), guesses=guesses)


def _choose_table(path: Path, tables: dict[str, str], wanted: str | None) -> str:
    if not tables:
        raise InputError(f"{path} holds no table.")
    if wanted is None:
        matches = list(tables)
    elif exact := match_column(tables, wanted.removeprefix("main.")):
        return exact
    else:
        matches = [full for full, name in tables.items() if name.casefold() == wanted.casefold()]
    if len(matches) != 1:
        problem = f"has no table {wanted!r}" if not matches else "has several tables"
        raise InputError(f"{path} {problem}. Choose one with --table: {listed(matches or tables, 30)}.")
    return matches[0]
