"""Fills the cells that an export leaves blank because the line above says it all."""

from collections.abc import Sequence
from dataclasses import replace

from sqlrules.context import Context
from sqlrules.errors import OptionError
from sqlrules.sources.columns import find_column
from sqlrules.sources.opened import Source
from sqlrules.text import listed


def named_columns(source: Source, fill_down: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(find_column(source.columns, name, "--fill-down") for name in fill_down))


def filled_down(context: Context, source: Source, names: Sequence[str]) -> Source:
    """Each blank cell of these columns takes the value above it. Merged cells have been filled as far as they reach."""
    engine, filled = context.engine, [name for name in names if name not in source.merged_columns]
    if not filled:
        return source
    if context.is_on_spark:
        if engine.fetch("data/any_blank", source=source.table, columns={name: source.columns[name] for name in filled}):
            raise OptionError(
                f"On Spark, rows have no order, so the blanks in {listed(filled)} cannot take the value above them. "
                "Fill them first, leave out --spark, or give --keep-blanks."
            )
        return source
    with engine.tuned(preserve_insertion_order=True):
        table = engine.create(
            "filled_down", "data/fill_down", source=source.table, columns=source.columns, filled=filled
        )
    return replace(source, table=table)
