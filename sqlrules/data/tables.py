"""Reads a source as a table of records, with their true types."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from sqlrules.context import Context
from sqlrules.data import missing
from sqlrules.data.cell_types import Convertible, typed
from sqlrules.data.cleaning import with_clean_text, without_nan
from sqlrules.data.expressions import check_stored, filtered, is_expression, with_column
from sqlrules.data.features import Feature
from sqlrules.data.fill_down import filled_down, named_columns
from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.quoting import Table
from sqlrules.sources.columns import match_column, mentioned
from sqlrules.sources.opened import Request, Source
from sqlrules.sources.options import SourceOptions
from sqlrules.sources.readers import open_source


@dataclass(frozen=True)
class Records:
    table: Table
    recipe: TableRecipe
    guesses: Mapping[str, Any]
    target: str = ""
    """The column of classes, if one was asked for."""
    target_inputs: Collection[str] = ()
    """The columns that the target is computed from. Rules on them would give it away."""

    def recipe_for(self, features: Sequence[Feature]) -> TableRecipe:
        """The recipe, for a result whose rules test these features."""
        cleanings = {feature.name: feature.cleaning for feature in features if feature.cleaning}
        return replace(self.recipe, cleanings=cleanings)


def read_table(
    context: Context,
    options: SourceOptions,
    target: str | None = None,
    ignored: Collection[str] = (),
    categories: Collection[str] = (),
) -> Records:
    """The source, cleaned, typed and filtered. In a text file, `ignored` columns stay text."""
    request = Request(trim=False, columns=[target] if target else [])
    source = open_source(context, options, request)
    free = source.columns.keys() - _present(source, ignored) | {*mentioned(source.columns, options.where, target)}
    convertible = Convertible(free, free, categories=_present(source, categories), instants=free)
    return _read(context, source, options, convertible, target, None)


def read_table_as_before(
    context: Context, options: SourceOptions, recipe: TableRecipe, used: Mapping[str, str], target: str | None = None
) -> Records:
    """Read new data as a stored run read its own. `used` has the columns that its rules need, each with its family.

    A small file may hold only digits in a column of text, or only dates that read both ways. So the stored run decides
    what this file leaves open, and a column that is not needed cannot stop the run.
    """
    options = copy(options)
    options.decimal, options.date_order = options.decimal or recipe.decimal, options.date_order or recipe.date_order
    repeats_filling = not options.fill_down and not options.keep_blanks
    options.keep_blanks = options.keep_blanks or recipe.keep_blanks
    source = open_source(context, options, Request(columns=[*used, *filter(None, [target])]))
    if repeats_filling:
        options.fill_down = sorted(_present(source, recipe.fill_down))
    if target == recipe.target:
        check_stored(context, source, target, "--target")

    def of_family(family: str) -> set[str]:
        return _present(source, (name for name in used if used[name] == family))

    free = source.columns.keys() - of_family("text")
    expected = free & _present(source, used)
    convertible = Convertible(
        free,
        free,
        expected=expected,
        unused=free - expected - {*mentioned(free, options.where, target)},
        instants=free - of_family("timestamp") - of_family("date") if recipe.is_cleaned else (),
        stray_words=recipe.stray_words,
    )
    return _read(context, source, options, convertible, target, recipe)


def _read(
    context: Context,
    source: Source,
    options: SourceOptions,
    convertible: Convertible,
    target: str | None,
    earlier: TableRecipe | None,
) -> Records:
    engine, fill_down = context.engine, named_columns(source, options.fill_down)
    # Predictions hand the source's own values on, and clean a column only where a rule tests it.
    cleans = earlier is None or (earlier.is_cleaned and target is not None)
    source = filled_down(context, source, fill_down)
    source, cleanings = with_clean_text(engine, source) if cleans else (source, {})

    words = missing.MissingWords(
        context, source, options.missing, missing.IN_VALUES, earlier.missing if earlier else None
    )
    classes = [] if is_expression(source, target) else mentioned(source.columns, target)
    source = words.removed_from(source, classes)
    words.report()

    result = typed(context, source, options, replace(convertible, classes=classes))
    source = without_nan(engine, result.source, source.columns if cleans else ())
    inputs = mentioned(source.columns, target)
    source, column = with_column(engine, source, target, "--target") if target else (source, "")
    merged = [name for name in source.merged_columns if name not in fill_down]
    guesses = source.guesses | ({"fill_down": [*fill_down, *merged]} if merged else {}) | words.guesses
    recipe = TableRecipe(
        missing=words.to_store,
        fill_down=[name for name in fill_down if name not in source.merged_columns],
        keep_blanks=options.keep_blanks,
        decimal=options.decimal or source.guesses.get("decimal"),
        date_order=options.date_order or source.guesses.get("date_order"),
        target=column or "cluster",
        is_cleaned=True,
        cleanings={name: how for name, how in cleanings.items() if source.columns[name].is_text},
        floating=[name for name, kind in source.columns.items() if kind.is_floating],
        stray_words=result.stray_words,
    )
    return Records(filtered(engine, source, options.where).table, recipe, guesses, column, set(inputs) - {column})


def _present(source: Source, names: Iterable[str]) -> set[str]:
    return {column for name in names if (column := match_column(source.columns, name))}
