"""Reads a source as a table of records, with their true types."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from sqlrules.context import Context
from sqlrules.data.spellings import Convertible, typed
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import EngineError, OptionError
from sqlrules.sources.columns import match_column, mentioned
from sqlrules.sources.frames import is_repeatable
from sqlrules.sources.opened import Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.readers import open_source


def read_table(
    context: Context,
    options: SourceOptions,
    text: Collection[str] = (),
    categories: Collection[str] = (),
    used: Collection[str] | None = None,
) -> Table:
    """The source with its true types, and `where` applied.

    In a text file, the columns in `text` stay text, and `categories` keep their cells apart. `used` are those that
    a stored run needs: no other can stop this one.
    """
    is_first = not context.source
    source = open_source(context, options)

    def present(names: Iterable[str]) -> set[str]:
        return {column for name in names if (column := match_column(source.columns, name))}

    free = source.columns.keys() - present(text)
    expected = free & present(used or ())
    unused = () if used is None else free - expected - {*mentioned(free, options.where)}
    source = typed(context, source, options, Convertible(free, free, (), present(categories), expected, unused))
    if is_first:
        context.guess(**source.guesses)
    return filtered(context, source, options.where).table


def filtered(context: Context, source: Source, where: str | None) -> Source:
    if where is None:
        return source
    make = context.engine.view if is_repeatable(where) else context.engine.create
    try:
        return replace(source, table=make("filtered", "data/filtered", source=source.table, where=Sql(where)))
    except EngineError as problem:
        raise OptionError(f"--where must be a SQL condition on the source's columns. {problem}") from problem
