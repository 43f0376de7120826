"""Gives items their labels and parents, from the source's own columns or from a product table."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from sqlrules.context import Context
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.engine.column_types import TEXT
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import find_column, match_column
from sqlrules.sources.opened import Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.readers import open_source
from sqlrules.text import counted, listed

_STEPS = "data/catalog"


def described(
    context: Context, baskets: BasketLines, source: Source, options: BasketOptions, names: Table, renamed: Sequence[str]
) -> BasketLines:
    """`names` gives each spelling its item. `renamed` are an earlier run's renamed parents."""
    engine, recipe = context.engine, baskets.recipe
    item, any_case = recipe.item if recipe.shape == "long" else None, not recipe.keep_case
    items = engine.create("item_texts", f"{_STEPS}/item_texts", names=names, kind=baskets.item_type, any_case=any_case)
    found: dict[str, tuple[str, Table]] = {}
    wanted = dict.fromkeys(options.parent, "--parent") | ({options.label: "--label"} if options.label else {})
    offered = list(source.columns) if item else []
    if options.catalog is not None:
        catalog = open_source(context, SourceOptions(options.catalog))
        held = [name for name in wanted if match_column(catalog.columns, name)]
        offered += catalog.columns
        if held:
            found |= _from_catalog(context, catalog, held, item, items, any_case)
    if rest := [name for name in wanted if name not in found]:
        if not offered:
            raise OptionError(f"{wanted[rest[0]]} needs --catalog, a product table, unless the shape is long.")
        for name in rest:
            find_column(dict.fromkeys(offered), name, wanted[name])
        found |= _descriptions(context, source, item or "", rest, any_case)
    if options.label:
        column, table = found[options.label]
        labels = engine.create(
            "labels", f"{_STEPS}/labels", items=items, descriptions=table, column=column, as_text=bool(options.parent)
        )
        baskets = replace(baskets, labels=labels)
    if not options.parent:
        return baskets
    levels = dict(found[name] for name in options.parent)
    parents = engine.create(
        "parents",
        f"{_STEPS}/parents",
        items=items,
        levels=levels,
        renamed=list(renamed),
        any_case=any_case,
        words=recipe.missing,
    )
    families = engine.create("families", f"{_STEPS}/families", items=items, parents=parents)
    renamed = [name for (name,) in engine.fetch(f"{_STEPS}/renamed_parents", parents=parents)]
    lines = baskets.lines
    path = Path(options.catalog).expanduser().absolute() if isinstance(options.catalog, str | PathLike) else None
    return replace(
        baskets,
        lines=engine.view(
            "lines_with_parents",
            f"{_STEPS}/with_parents",
            lines=lines,
            columns=engine.columns(lines),
            families=families,
        ),
        item_type=TEXT,
        ancestors=engine.create("ancestors", f"{_STEPS}/ancestors", items=items, parents=parents),
        recipe=replace(recipe, renamed_parents=renamed, catalog=str(path) if path else None),
    )


def _from_catalog(
    context: Context, catalog: Source, names: list[str], item: str | None, items: Table, any_case: bool
) -> dict[str, tuple[str, Table]]:
    """The key is the first column that holds any of the items, trying those with an item's name first."""
    taken = [match_column(catalog.columns, name) for name in names]
    others = [name for name in catalog.columns if name not in taken]
    keys = [
        match_column(others, item or "item"),
        *vocabulary.named(others, vocabulary.ITEM, vocabulary.ITEM_NAME),
        *others[:1],
    ]
    problem = "The catalog needs a column of items, beside those for --label and --parent."
    for key in dict.fromkeys(filter(None, keys)):
        found = _descriptions(context, catalog, key, names, any_case)
        count, missing, example = context.engine.fetch_one(
            f"{_STEPS}/cover", items=items, descriptions=found[names[0]][1]
        )
        if missing < count or not count:
            if missing:
                context.notice(
                    f"The catalog's column {key!r} lacks {counted(missing, 'item')} of {count:,}, such as {example!r}."
                )
            return found
        problem = (
            f"The catalog holds none of the items, such as {example!r}. Its column of items must come first, "
            f"or be named like the source's. Its columns are: {listed(catalog.columns, 30)}."
        )
    raise InputError(problem)


def _descriptions(
    context: Context, source: Source, key: str, names: list[str], any_case: bool
) -> dict[str, tuple[str, Table]]:
    """For each name, its column and the table that holds that column's descriptions."""
    columns = {name: find_column(source.columns, name, "--label or --parent") for name in names}
    table = context.engine.create(
        "descriptions",
        f"{_STEPS}/descriptions",
        source=source.table,
        column=key,
        any_case=any_case,
        kind=source.columns[key],
        columns={column: source.columns[column] for column in columns.values()},
    )
    return {name: (column, table) for name, column in columns.items()}
