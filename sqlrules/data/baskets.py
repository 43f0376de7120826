"""Reads a source of any shape as basket lines."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from sqlrules.context import Context
from sqlrules.data.detection import Detector
from sqlrules.data.lines import BasketLines, long_lines, row_lines
from sqlrules.data.options import BasketOptions
from sqlrules.data.shapes import readings_by_name
from sqlrules.errors import OptionError
from sqlrules.sources.columns import match_column
from sqlrules.sources.opened import Lines, Request, Source
from sqlrules.sources.readers import open_source
from sqlrules.text import counted

__all__ = ["BasketLines", "read_baskets", "read_baskets_as_before"]


def read_baskets(context: Context, options: BasketOptions) -> BasketLines:
    return _read(context, _open(context, options), options, {})


def read_baskets_as_before(
    context: Context, options: BasketOptions, settings: Mapping[str, Any], facts: Mapping[str, Any]
) -> BasketLines:
    """Read new data as a stored run read its own, but for the options that are given now.

    What is particular to a file, such as its encoding, is found afresh; so is the shape, if the stored one cannot fit.
    """
    stored = {name: settings.get(name) for name in ("max_basket_size", "parent")}
    stored["catalog"] = facts.get("catalog") if stored["parent"] and not options.parent else None
    source = _open(context, options, expect_lines=settings.get("shape") == "lines")
    if not source.is_lines:
        stored |= _layout_that_fits(source, options, settings, facts)
    inherited = {name: value for name, value in stored.items() if value and _is_unset(getattr(options, name))}
    context.guess(**inherited)
    if "columns" in facts:
        source = _renamed(context, source, facts["columns"])
    earlier = {name: value for name, value in facts.items() if name != "cuts" or options.bins is None}
    return _read(context, source, replace(options, **inherited), earlier)


def _is_unset(value: object) -> bool:
    return value is None or (isinstance(value, tuple) and not value)


def _open(context: Context, options: BasketOptions, expect_lines: bool = False) -> Source:
    has_columns = options.basket or options.item or options.true or options.ignore
    lines: Lines = "likely" if expect_lines else "maybe"
    if options.shape or has_columns:
        lines = "yes" if options.shape == "lines" else "no"
    source = open_source(context, options, Request(lines, columns=[*options.basket, *filter(None, [options.item])]))
    if options.shape == "lines" and not source.is_lines:
        raise OptionError("--shape lines is for a text file. For a column of lists, give --shape list.")
    if source.is_lines and has_columns:
        raise OptionError("With --shape lines there are no columns to name: each line is a basket.")
    return source


def _read(context: Context, source: Source, options: BasketOptions, earlier: Mapping[str, Any]) -> BasketLines:
    settled = Detector(context, source, options, earlier.get("columns", {})).settle()
    reading, source = settled.reading, settled.source
    guessed = replace(reading, item=None) if source.is_lines else reading
    context.guess(**guessed.beyond(options), **source.guesses)
    if reading.shape == "long":
        baskets = long_lines(context.engine, source, reading, options)
    else:
        baskets = row_lines(context, source, reading, options, settled.flag_columns, earlier)
        baskets.facts["key_was_found"] = not options.basket
    if options.max_basket_size:
        baskets = _without_large_baskets(context, baskets, options.max_basket_size, options.by is not None)
    if options.label is not None or options.parent:
        from sqlrules.data.catalog import described

        item = reading.item if reading.shape == "long" else None
        baskets = described(context, baskets, source, item, options, earlier.get("renamed_parents", ()))
    return baskets


def _without_large_baskets(context: Context, baskets: BasketLines, most: int, by: bool) -> BasketLines:
    large = context.engine.create(
        "large_baskets", "data/large_baskets", lines=baskets.lines, kind=baskets.item_type, most=most, by=by
    )
    if not large.rows:
        return baskets
    context.notice(f"Left out {counted(large.rows, 'basket')} with more than {counted(most, 'item')}.")
    lines = context.engine.view("kept_lines", "data/without_baskets", lines=baskets.lines, baskets=large, by=by)
    return replace(baskets, lines=lines)


def _layout_that_fits(
    source: Source, options: BasketOptions, settings: Mapping[str, Any], facts: Mapping[str, Any]
) -> dict[str, Any]:
    """The stored shape and columns, as far as the new source has them and the given options allow."""
    shape = settings.get("shape")

    def present(*names: str) -> list[str]:
        return [name for name in names if match_column(source.columns, name)]

    keys = [] if facts.get("key_was_found") else settings.get("basket", [])
    unused = [*settings.get("ignore", []), *([settings["by"]] if "by" in settings and shape != "long" else [])]
    layout = {"basket": keys if present(*keys) == keys else None, "ignore": present(*unused)}
    if shape == "lines" or options.shape not in (None, shape):
        return {}
    if shape in ("long", "list"):
        item = settings["item"]
        if not present(item) or options.item is not None or options.true:
            return layout
        as_text = {"shape": "list", "item_separator": facts.get("mark")}
        return layout | {"item": item} | (as_text if facts.get("list_was_text") else {})
    other_shapes = {reading.shape for reading in readings_by_name(source.columns, options)} & {"long", "list"}
    if options.item is not None or (other_shapes and not present(*facts.get("columns", []))):
        return layout
    return layout | {"shape": shape, "true": settings.get("true")}


def _renamed(context: Context, source: Source, columns: Mapping[str, str]) -> Source:
    """Items are named after columns, so these take the spelling that they had in the stored run."""
    stored = {match_column(source.columns, name): name for name in columns}
    names = {name: stored.get(name, name) for name in source.columns}
    if all(old == new for old, new in names.items()):
        return source
    table = context.engine.view(
        "renamed", "sources/stacked", parts=[(source.table, {new: old for old, new in names.items()}, {})]
    )
    return replace(source, table=table, columns={names[name]: kind for name, kind in source.columns.items()})
