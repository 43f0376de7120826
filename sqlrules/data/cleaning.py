"""Makes the values of a table the same whatever held them: text loses its padding, and NaN is missing."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal

from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import TEXT
from sqlrules.engine.quoting import Dialect, Sql, Table
from sqlrules.engine.templates import render
from sqlrules.sources.opened import Source

Cleaning = Literal["trim", "normalize", "nan", "number"]
"""To trim text; to give it plain blanks and composed accents too; to take NaN for NULL; or to read text as numbers."""
NAN: Cleaning = "nan"
NUMBER: Cleaning = "number"


def text_cleanings(engine: Engine, table: Table, names: Iterable[str]) -> dict[str, Cleaning]:
    """What the text in these columns needs. A column that is clean is left out."""
    columns = list(names)
    found = engine.fetch("data/unclean_text", source=table, columns=columns) if columns else []
    return {columns[place]: "trim" if has_only_spaces else "normalize" for place, has_only_spaces in found}


def cleaned_column(dialect: Dialect, column: Sql, cleaning: Cleaning | None) -> Sql:
    return render(dialect, "data/cleaned_column", column=column, cleaning=cleaning) if cleaning else column


def with_clean_text(engine: Engine, source: Source) -> tuple[Source, dict[str, Cleaning]]:
    names = [name for name, kind in source.columns.items() if kind.is_text]
    cleanings = text_cleanings(engine, source.table, names)
    return replace(
        _cleaned(engine, source, cleanings), columns=source.columns | dict.fromkeys(cleanings, TEXT)
    ), cleanings


def without_nan(engine: Engine, source: Source, names: Iterable[str]) -> Source:
    return _cleaned(engine, source, {name: NAN for name in names if source.columns[name].is_floating})


def _cleaned(engine: Engine, source: Source, cleanings: Mapping[str, Cleaning]) -> Source:
    if not cleanings:
        return source
    dialect = engine.dialect
    columns = {name: cleaned_column(dialect, dialect.identifier(name), cleanings.get(name)) for name in source.columns}
    return replace(source, table=engine.view("cleaned", "data/replaced", source=source.table, columns=columns))
