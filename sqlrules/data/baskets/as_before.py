"""Reads new baskets as a stored run read its own."""

from dataclasses import replace
from typing import Any

from sqlrules.context import Context
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.baskets.options import PERIODS, BasketOptions
from sqlrules.data.baskets.read import open_baskets, read_opened
from sqlrules.data.baskets.shapes import readings_by_name
from sqlrules.data.expressions import check_stored, is_expression
from sqlrules.data.recipe import BasketRecipe
from sqlrules.sources.columns import match_column, mentioned
from sqlrules.sources.opened import Source


def read_baskets_as_before(
    context: Context, options: BasketOptions, recipe: BasketRecipe, by_segment: bool = False
) -> BasketLines:
    """The options that are given now come first. With `by_segment`, the stored --by is repeated too.

    What is particular to a file, such as its encoding, is found afresh; so is the shape, if the stored one cannot fit.
    """
    options = replace(options, keep_blanks=options.keep_blanks or recipe.keep_blanks)
    source = open_baskets(context, options, expect_lines=recipe.shape == "lines")
    stored: dict[str, Any] = {"max_basket_size": recipe.max_basket_size, "parent": recipe.parent}
    if not options.parent:
        stored["catalog"] = recipe.catalog
    if by_segment and options.by is None:
        check_stored(context, source, recipe.by, "--by")
        is_period = recipe.time and (recipe.by or "").lower() in PERIODS
        stored |= {"by": recipe.by, "time": is_period and match_column(source.columns, recipe.time or "")}
    if not source.is_lines:
        stored |= _layout_that_fits(source, options, recipe)
    if options.item is None:
        check_stored(context, source, stored.get("item"), "--item")
    inherited = {name: value for name, value in stored.items() if value and getattr(options, name) in (None, ())}
    context.guess(**inherited)
    options = replace(options, **inherited)
    if options.quantity is None and not options.keep_returns:
        quantity = recipe.quantity and recipe.shape == "long" and match_column(source.columns, recipe.quantity)
        options = replace(options, quantity=quantity or None, keep_returns=recipe.keep_returns)
        context.guess(**({"quantity": quantity} if quantity else {}))
    return read_opened(context, _renamed(context, source, recipe), options, recipe)


def _layout_that_fits(source: Source, options: BasketOptions, recipe: BasketRecipe) -> dict[str, Any]:
    """The stored shape and columns, as far as the new source has them and the given options allow."""

    def present(*names: str | None) -> list[str]:
        return [name for name in names if name and match_column(source.columns, name)]

    if recipe.shape == "lines" or options.shape not in (None, recipe.shape):
        return {}
    keys = list(recipe.basket)
    unused = [*recipe.ignore, *([recipe.time, recipe.by] if recipe.shape != "long" else [])]
    layout = {"basket": keys if present(*keys) == keys else None, "ignore": present(*unused)}
    has_item = present(recipe.item) or (is_expression(source, recipe.item) and mentioned(source.columns, recipe.item))
    if recipe.shape in ("long", "list"):
        if not has_item or options.item is not None or options.true:
            return layout
        as_text = {"shape": "list", "item_separator": recipe.item_separator}
        return layout | {"item": recipe.item} | (as_text if recipe.list_was_text else {})
    other_shapes = {reading.shape for reading in readings_by_name(source.columns, options)} & {"long", "list"}
    if options.item is not None or (other_shapes and not present(*recipe.columns)):
        return layout
    return layout | {"shape": recipe.shape, "true": recipe.true, "item": recipe.item if has_item else None}


def _renamed(context: Context, source: Source, recipe: BasketRecipe) -> Source:
    """Where items are named after columns, these take the spelling that they had in the stored run."""
    stored = {match_column(source.columns, name): name for name in recipe.columns}
    names = {name: stored.get(name, name) for name in source.columns}
    if all(old == new for old, new in names.items()):
        return source
    columns = {new: context.engine.dialect.identifier(old) for old, new in names.items()}
    table = context.engine.view("renamed", "data/replaced", source=source.table, columns=columns)
    return replace(source, table=table, columns={names[name]: kind for name, kind in source.columns.items()})
