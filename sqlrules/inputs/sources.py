"""Opens any source as a table."""

import os
from collections.abc import Collection, Iterable
from dataclasses import replace

from sqlrules.engine.quoting import Sql, Table
from sqlrules.engine.spark import SparkEngine
from sqlrules.errors import EngineError, InputError, OptionError
from sqlrules.inputs.columns import match_column, mentioned
from sqlrules.inputs.databases import open_callers_table, open_database, open_query
from sqlrules.inputs.files import find_files
from sqlrules.inputs.frames import is_repeatable, open_frame
from sqlrules.inputs.opened import Lines, Source
from sqlrules.inputs.options import SourceOptions
from sqlrules.inputs.parquet import open_parquet
from sqlrules.inputs.spellings import Convertible, typed
from sqlrules.results.run import Run


def read_table(
    run: Run,
    options: SourceOptions,
    text: Collection[str] = (),
    categories: Collection[str] = (),
    used: Collection[str] | None = None,
) -> Table:
    """The source with its true types, and `where` applied.

    In a text file, the columns in `text` stay text, and `categories` keep their cells apart. `used` are those that
    a stored run needs: no other can stop this one.
    """
    is_first = not run.source
    source = open_source(run, options)

    def present(names: Iterable[str]) -> set[str]:
        return {column for name in names if (column := match_column(source.columns, name))}

    free = source.columns.keys() - present(text)
    expected = free & present(used or ())
    unused = () if used is None else free - expected - {*mentioned(free, options.where)}
    source = typed(run, source, options, Convertible(free, free, (), present(categories), expected, unused))
    if is_first:
        run.guess(**source.guesses)
    return filtered(run, source, options.where).table


def open_source(run: Run, options: SourceOptions, as_lines: Lines = "no") -> Source:
    """The source as it is: not yet typed, if it is text, nor filtered."""
    given = options.source
    run.stage("Reading the source")
    run.source = run.source or _name_of(options)
    if isinstance(run.engine, SparkEngine):
        from sqlrules.inputs.spark import open_on_spark

        return open_on_spark(run, run.engine, options)
    if given is None:
        if options.query is not None:
            return open_query(run.engine, options.query)
        if options.table is not None and not run.engine.owned:
            return open_callers_table(run.engine, options.table)
        raise OptionError("Give a SOURCE to read, or --query.")
    if not isinstance(given, str | os.PathLike):
        _refuse_database_options(options)
        return open_frame(run.engine.local, given)
    try:
        return _open_path(run, options, as_lines)
    except OSError as problem:
        raise InputError(f"Cannot read {given}: {problem.strerror or problem}.") from problem


def filtered(run: Run, source: Source, where: str | None) -> Source:
    if where is None:
        return source
    make = run.engine.view if is_repeatable(where) else run.engine.create
    try:
        return replace(source, table=make("filtered", "inputs/filtered", source=source.table, where=Sql(where)))
    except EngineError as problem:
        raise OptionError(f"--where must be a SQL condition on the source's columns. {problem}") from problem


def _name_of(options: SourceOptions) -> str:
    given = options.source
    if given is None:
        return options.query or options.table or ""
    return str(given) if isinstance(given, str | os.PathLike) else f"<{type(given).__name__}>"


def _open_path(run: Run, options: SourceOptions, as_lines: Lines) -> Source:
    files = find_files(options.source)
    run.reads(*files.read_places(options.source))
    if files.format == "duckdb":
        if len(files.paths) > 1:
            raise InputError(f"{options.source} matches several .duckdb files. Name one.")
        return open_database(run, files.paths[0], options)
    _refuse_database_options(options)
    if files.format == "parquet":
        return open_parquet(run.engine.local, files)
    from sqlrules.inputs.text_files import open_text_files

    return open_text_files(run, files, options, as_lines)


def _refuse_database_options(options: SourceOptions) -> None:
    if options.query is not None:
        raise OptionError("--query replaces SOURCE, unless that is a .duckdb file. To filter the source, use --where.")
    if options.table is not None:
        raise OptionError("--table goes with a .duckdb source. For a workbook, use --sheet.")
