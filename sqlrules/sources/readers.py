"""Opens any source as a table."""

import os
from importlib import import_module

from sqlrules.context import Context
from sqlrules.engine.spark import SparkEngine
from sqlrules.errors import InputError, OptionError
from sqlrules.sources.databases import open_callers_table, open_query
from sqlrules.sources.files import find_files
from sqlrules.sources.formats import DUCKDB
from sqlrules.sources.frames import open_frame
from sqlrules.sources.opened import Request, Source
from sqlrules.sources.options import SourceOptions
lazy from sqlrules.sources.spark import open_on_spark


def open_source(context: Context, options: SourceOptions, request: Request = Request()) -> Source:
    """The source as it is: not yet typed, if it is text, nor filtered."""
    given = options.source
    context.stage("Reading the source")
    context.source = context.source or _name_of(options)
    if isinstance(context.engine, SparkEngine):
        return open_on_spark(context, context.engine, options)
    if given is None:
        if options.query is not None:
            return open_query(context.engine, options.query)
        if options.table is not None and not context.engine.owned:
            return open_callers_table(context.engine, options.table)
        raise OptionError("Give a SOURCE to read, or --query.")
    if not isinstance(given, str | os.PathLike):
        _refuse_database_options(options)
        return open_frame(context.engine.local, given, request)
    try:
        return _open_path(context, options, request)
    except OSError as problem:
        raise InputError(f"Cannot read {given}: {problem.strerror or problem}.") from problem


def _name_of(options: SourceOptions) -> str:
    given = options.source
    if given is None:
        return options.query or options.table or ""
    return str(given) if isinstance(given, str | os.PathLike) else f"<{type(given).__name__}>"


def _open_path(context: Context, options: SourceOptions, request: Request) -> Source:
    files = find_files(context, options.source)
    if files.format is not DUCKDB:
        _refuse_database_options(options)
    source: Source = import_module(f"sqlrules.sources.{files.format.reader}").read(context, files, options, request)
    return source


def _refuse_database_options(options: SourceOptions) -> None:
    if options.query is not None:
        raise OptionError("--query replaces SOURCE, unless that is a .duckdb file. To filter the source, use --where.")
    if options.table is not None:
        raise OptionError("--table goes with a .duckdb source. For a workbook, use --sheet.")
