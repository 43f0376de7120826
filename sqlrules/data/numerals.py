"""Reads as numbers the text columns that hold nothing else, as pandas leaves one that had a few blanks."""

from collections.abc import Collection

from sqlrules.context import Context
from sqlrules.data.cleaning import NUMBER, cleaned_column
from sqlrules.engine.quoting import Table

_MOST_CODES = 32
"""A column with no more values serves as well as it is, as categories."""


def with_numerals_read(context: Context, table: Table, kept: Collection[str]) -> tuple[Table, list[str]]:
    """The table, and the columns that were converted. Those in `kept` stay text."""
    engine, types = context.engine, context.engine.columns(table)
    names = [name for name in types if types[name].is_text and name not in kept]
    has_words = engine.fetch_one("data/features/any_words", table=table, columns=names) if names else ()
    names = [name for name, found in zip(names, has_words, strict=True) if not found]
    profiles = engine.fetch_one("data/features/numerals", table=table, columns=names) if names else ()
    padded = {
        name: each["padded"] for name, each in zip(names, profiles, strict=True) if each["distinct_count"] > _MOST_CODES
    }
    for name in filter(padded.get, padded):
        context.notice(
            f"{name} is read as text, since it has leading zeros, as in {padded[name]}. "
            "If it holds numbers or times, cast it to an integer in --query."
        )
    converted = [name for name in padded if not padded[name]]
    if not converted:
        return table, []
    dialect = engine.dialect
    columns = {
        name: cleaned_column(dialect, dialect.identifier(name), NUMBER if name in converted else None) for name in types
    }
    return engine.view("numerals_read", "data/replaced", source=table, columns=columns), converted
