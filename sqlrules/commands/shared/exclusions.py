"""Finds the items that --without and --exclude keep from being offered."""

from collections.abc import Sequence
from os import PathLike

from sqlrules.commands.shared.run import Run
from sqlrules.context import Context
from sqlrules.data.counterparts import counterparts
from sqlrules.data.recipe import BasketRecipe
from sqlrules.engine.quoting import Table
from sqlrules.engine.transfer import copied
from sqlrules.errors import EmptyFileError, OptionError
from sqlrules.patterns.names import find_items
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import match_column
from sqlrules.sources.opened import Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.readers import open_source
from sqlrules.text import listed

EXCLUDE_HELP = "A table of items that must not be offered, such as those out of stock."
EXCLUDE_PYTHON_HELP = "The items that must not be offered, such as those out of stock: a list, a frame or a path."
_STEPS = "patterns/names"


def excluded_items(
    run: Run, items: Table, labels: Table | None, recipe: BasketRecipe, without: Sequence[object], exclude: object
) -> Table | None:
    """The `item`s of `items` that the options name, by their own text or by their label."""
    engine, found = run.engine, []
    if names := [str(name) for name in without]:
        found.append(find_items(engine, names, items, labels, has_columns=recipe.shape == "table"))
        if unknown := set(names) - {name for name, _ in engine.fetch("engine/rows", table=found[0])}:
            run.notice(f"--without names no item that could be offered: {listed(sorted(unknown))}.")
    if exclude is not None and (given := _listed_names(run, exclude, recipe)):
        texts = engine.view("item_texts", f"{_STEPS}/all_texts", items=items, labels=labels)
        pairs = counterparts(engine, texts, given, "name", any_case=not recipe.keep_case)
        found.append(engine.create("listed_items", f"{_STEPS}/listed_items", texts=texts, pairs=pairs))
        if not found[-1].rows and given.rows > 1:
            run.notice(
                "--exclude holds none of the items. Their column must come first, or be named like the source's."
            )
    return engine.create("excluded", f"{_STEPS}/excluded", tables=found) if found else None


def _listed_names(run: Run, exclude: object, recipe: BasketRecipe) -> Table | None:
    """The column `name`. A plain list may have no header, so the header counts as a name too."""
    if isinstance(exclude, list | tuple | set | frozenset):
        names = sorted(map(str, exclude))
        return run.engine.create("given_names", f"{_STEPS}/given", names=names) if names else None
    # A file of this machine is read here, even in a run on Spark.
    is_local = run.is_on_spark and isinstance(exclude, str | PathLike)
    context = Context(run.engine.local, run.command) if is_local else run
    try:
        source = open_source(context, SourceOptions(exclude))
    except EmptyFileError:
        return None
    column = _item_column(source, recipe)
    values = {"source": source.table, "column": column, "kind": source.columns[column], "is_text": source.is_text}
    names_table = context.engine.create("given_names", f"{_STEPS}/in_column", **values)
    return (
        names_table if context.engine is run.engine else copied("given_names", names_table, context.engine, run.engine)
    )


def _item_column(source: Source, recipe: BasketRecipe) -> str:
    columns = source.columns
    meanings = (vocabulary.ITEM_CODE, vocabulary.ITEM, vocabulary.ITEM_NAME)
    named = [name for meaning in meanings for name in vocabulary.named(columns, meaning)]
    column = match_column(columns, recipe.item or "item") or next(iter(named or columns))
    if columns[column].is_nested:
        raise OptionError(f"--exclude needs a column of single items, and {column!r} is of the type {columns[column]}.")
    return column
