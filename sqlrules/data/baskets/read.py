"""Reads a source of any shape as basket lines."""

from dataclasses import replace

from sqlrules.context import Context
from sqlrules.data.baskets import dropping, items
from sqlrules.data.baskets.detection import Detector, Settled
from sqlrules.data.baskets.lines import BasketLines, Lines, long_lines, row_lines
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.baskets.times import time_column
from sqlrules.data.cell_types import Convertible, typed
from sqlrules.data.expressions import is_expression, with_column
from sqlrules.data.recipe import BasketRecipe
from sqlrules.errors import InputError, OptionError
from sqlrules.sources import opened, vocabulary
from sqlrules.sources.columns import mentioned
from sqlrules.sources.opened import Request, Source
from sqlrules.sources.readers import open_source
lazy from sqlrules.data.baskets.catalog import described


def read_baskets(context: Context, options: BasketOptions) -> BasketLines:
    source = open_baskets(context, options)
    if source.is_text and source.table.rows == 0:
        raise InputError(f"{context.source} has column names, but no rows.")
    return read_opened(context, source, options, None)


def open_baskets(
    context: Context, options: BasketOptions, expect_lines: bool = False, keeps_order: bool = False
) -> Source:
    has_columns = options.basket or options.item or options.true or options.ignore
    as_lines: opened.Lines = "likely" if expect_lines else "maybe"
    if options.shape or has_columns:
        as_lines = "yes" if options.shape == "lines" else "no"
    named = [*options.basket, *filter(None, [options.item, options.by])]
    source = open_source(context, options, Request(as_lines, columns=named, keeps_order=keeps_order))
    if options.shape == "lines" and not source.is_lines:
        raise OptionError("--shape lines is for a text file. For a column of lists, give --shape list.")
    if source.is_lines and has_columns:
        raise OptionError("With --shape lines there are no columns to name: each line is a basket.")
    return source


def read_opened(context: Context, source: Source, options: BasketOptions, earlier: BasketRecipe | None) -> BasketLines:
    """`earlier` is how a stored run read its own source."""
    if options.item and is_expression(source, options.item):
        inputs = mentioned(source.columns, options.item)
        source = typed(context, source, options, Convertible(inputs, inputs, categories=inputs)).source
        source, _ = with_column(context.engine, source, options.item, "--item")
    options = replace(options, time=time_column(context, source, options))
    settled = Detector(context, source, options, earlier).settle()
    reading, prepared = settled.reading, settled.prepared
    source = prepared.source
    context.guess(**(replace(reading, item=None) if source.is_lines else reading).beyond(options), **source.guesses)
    context.guess(**prepared.filling.guesses(options, reading.basket, list(source.merged_columns)))
    if reading.shape == "long":
        lines = long_lines(context.engine, source, reading, options)
    else:
        lines = row_lines(context, source, reading, options, settled.flag_columns, earlier.cuts if earlier else None)
    options = replace(options, label=options.label or reading.label)
    baskets = _counted_lines(
        context, lines._replace(recipe=_recipe(lines.recipe, settled, options)), settled, options, earlier
    )
    prepared.words.report()
    context.guess(**prepared.words.guesses)
    return baskets


def _counted_lines(
    context: Context, lines: Lines, settled: Settled, options: BasketOptions, earlier: BasketRecipe | None
) -> BasketLines:
    """Name the items, leave out what was not bought, and add labels and parents. Most sources need one scan for all."""
    engine, kind, recipe, segmented = context.engine, lines.item_type, lines.recipe, options.by is not None
    context.stage("Counting lines")
    spellings = items.count_spellings(engine, lines.table, kind, segmented, has_quantity=bool(recipe.quantity))
    words = settled.prepared.words
    given_choice = True if options.merge_case else False if options.keep_case else None
    merge_case = not earlier.keep_case if earlier and given_choice is None else given_choice
    kept = lines.table
    if segmented:
        kept = items.with_merged_segments(
            context, kept, spellings, False if earlier and earlier.keep_segment_case else given_choice
        )
    # An item that is named after a column is never a missing value.
    naming = items.choose_naming(engine, spellings, kind, () if recipe.columns else words.words, merge_case)
    words.add(naming.missing_lines)
    recipe = replace(recipe, keep_case=not naming.merges_case)
    if recipe.missing is None and naming.has_default_words:
        # `NA` is an item here, so it stays one in a text file.
        recipe = replace(recipe, missing=[])
    baskets = BasketLines(lines.table, spellings, settled.reading.basket, kind, recipe)
    baskets = replace(baskets, has_order=_has_order(settled))
    if options.uses_time and options.time:
        baskets = replace(baskets, time_type=settled.prepared.source.columns[options.time])
    has_returns = recipe.quantity and dropping.has_returns(engine, spellings)
    is_described = options.label is not None or options.parent
    if not (kept != lines.table or naming.changes_items or has_returns or options.max_basket_size or is_described):
        return baskets

    names, merged = items.name_items(context, spellings, naming)
    if merged and not options.merge_case:
        context.guess(merge_case=True)
    if recipe.quantity and has_returns:
        kept = dropping.without_returns(context, kept, names, recipe.quantity, segmented)
    if options.max_basket_size:
        kept = dropping.without_large_baskets(context, kept, names, options.max_basket_size, segmented)
    baskets = replace(baskets, lines=kept)
    if is_described:
        renamed = earlier.renamed_parents if earlier else ()
        baskets = described(context, baskets, settled.prepared.source, options, names, renamed)
    if baskets.lines != lines.table:
        spellings = items.count_spellings(engine, baskets.lines, baskets.item_type, segmented)
    # Lines with parents hold the items' names already.
    is_renamed = naming.changes_items and not options.parent
    return replace(baskets, spellings=items.renamed(engine, spellings, names) if is_renamed else spellings)


def _has_order(settled: Settled) -> bool:
    keys, columns = settled.reading.basket, settled.prepared.source.columns
    is_sequence = len(keys) == 1 and vocabulary.named(keys, vocabulary.VISIT, vocabulary.SHOPPER)
    times = [name for name, kind in columns.items() if kind.is_date]
    return bool(is_sequence and (times or vocabulary.named(columns, vocabulary.DATE, vocabulary.TIME)))


def _recipe(of_shape: BasketRecipe, settled: Settled, options: BasketOptions) -> BasketRecipe:
    reading, prepared = settled.reading, settled.prepared
    return replace(
        of_shape,
        shape=reading.shape,
        basket=reading.basket if reading.shape == "long" or options.basket else (),
        item=reading.item,
        true=options.true,
        ignore=[*options.ignore, *reading.ignore],
        by=options.by,
        time=options.time,
        missing=prepared.words.to_store,
        fill_down=prepared.filling.named,
        order_fields=prepared.filling.order_fields,
        keep_blanks=options.keep_blanks,
        quantity=reading.quantity,
        keep_returns=options.keep_returns,
        keep_segment_case=options.keep_case,
        max_basket_size=options.max_basket_size,
        parent=options.parent,
    )
