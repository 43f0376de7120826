"""Gives items their labels and parents, from the source's own columns or from a product table."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from sqlrules.context import Context
from sqlrules.data.lines import BasketLines
from sqlrules.data.options import BasketOptions
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import find_column, match_column
from sqlrules.sources.opened import Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.readers import open_source
from sqlrules.text import counted, listed


def described(
    context: Context,
    baskets: BasketLines,
    source: Source,
    item: str | None,
    options: BasketOptions,
    renamed: Sequence[str],
) -> BasketLines:
    """`item` is the source's item column, if each row has one item. `renamed` are an earlier run's renamed parents."""
    engine = context.engine
    items = engine.create("spelled_items", "data/spelled_items", lines=baskets.lines, kind=baskets.item_type)
    found: dict[str, tuple[str, Table]] = {}
    wanted = dict.fromkeys(options.parent, "--parent") | ({options.label: "--label"} if options.label else {})
    offered = list(source.columns) if item else []
    if options.catalog is not None:
        catalog = open_source(context, SourceOptions(options.catalog))
        names = [name for name in wanted if match_column(catalog.columns, name)]
        offered += catalog.columns
        if names:
            found |= _from_catalog(context, catalog, names, item, items)
    if rest := [name for name in wanted if name not in found]:
        if not offered:
            raise OptionError(f"{wanted[rest[0]]} needs --catalog, a product table, unless the shape is long.")
        for name in rest:
            find_column(dict.fromkeys(offered), name, wanted[name])
        found |= _descriptions(context, source, item or "", rest)
    if options.label:
        column, table = found[options.label]
        labels = engine.create(
            "labels", "data/labels", items=items, descriptions=table, column=column, as_text=bool(options.parent)
        )
        baskets = replace(baskets, labels=labels)
    if not options.parent:
        return baskets
    levels = dict(found[name] for name in options.parent)
    parents = engine.create("parents", "data/parents", items=items, levels=levels, renamed=list(renamed))
    families = engine.create("families", "data/families", items=items, parents=parents)
    renamed = [name for (name,) in engine.fetch("data/renamed_parents", parents=parents)]
    lines = baskets.lines
    path = Path(options.catalog).expanduser().absolute() if isinstance(options.catalog, str | PathLike) else None
    return replace(
        baskets,
        lines=engine.view(
            "lines_with_parents", "data/with_parents", lines=lines, columns=engine.columns(lines), families=families
        ),
        item_type="VARCHAR",
        ancestors=engine.create("ancestors", "data/ancestors", items=items, parents=parents),
        facts=baskets.facts | {"renamed_parents": renamed, "catalog": path and str(path)},
    )


def _from_catalog(
    context: Context, catalog: Source, names: list[str], item: str | None, items: Table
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
        found = _descriptions(context, catalog, key, names)
        count, missing, example = context.engine.fetch_one(
            "data/catalog_cover", items=items, descriptions=found[names[0]][1]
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


def _descriptions(context: Context, source: Source, key: str, names: list[str]) -> dict[str, tuple[str, Table]]:
    """For each name, its column and the table that holds that column's descriptions."""
    columns = {name: find_column(source.columns, name, "--label or --parent") for name in names}
    table = context.engine.create(
        "descriptions",
        "data/descriptions",
        source=source.table,
        column=key,
        kind=source.columns[key],
        columns={column: source.columns[column] for column in columns.values()},
    )
    return {name: (column, table) for name, column in columns.items()}
