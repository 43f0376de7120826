"""Reads the table that a model is to be learnt from."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlrules import options
from sqlrules.commands.shared.new_records import with_weight
from sqlrules.commands.shared.options import COLUMNS
from sqlrules.commands.shared.run import Run
from sqlrules.data.cleaning import NUMBER
from sqlrules.data.features import Feature, in_narrowest_types
from sqlrules.data.letter_case import merge_categories
from sqlrules.data.numerals import with_numerals_read
from sqlrules.data.recipe import TableRecipe
from sqlrules.data.tables import Records, read_table
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.sources.columns import match_column, mentioned
from sqlrules.sources.options import SourceOptions
from sqlrules.text import counted


@dataclass(kw_only=True)
class TargetOptions(SourceOptions):
    """For a command that relates a table's columns to one of them."""

    target: str = options.text("The column to predict, or an expression.", COLUMNS, "COL|EXPR", required=True)
    weight: str | None = options.text("How much each row counts. Whole numbers count rows.", COLUMNS, "COL|EXPR")
    ignore: Sequence[str] = options.repeated("A column that rules must not use.", COLUMNS, "COL")
    categorical: Sequence[str] = options.repeated(
        "A column whose values are names, whatever they look like.", COLUMNS, "COL"
    )
    keep_case: bool = options.flag("Keep classes and categories apart that differ in letter case alone.", COLUMNS)


class Training(NamedTuple):
    records: Records
    table: Table
    """The rows that have a target and a weight."""
    weight: str | None
    numerals: Collection[str]
    """The text columns that were read as numbers."""


def read_training(run: Run, options: TargetOptions, also_used: str | None = None) -> Training:
    """`also_used` is a further column or expression that the command needs in its true type."""
    # An ignored column of a text file would stay text, and weights are numbers.
    unread = [name for name in options.ignore if not mentioned([name], options.weight, also_used)]
    records = read_table(run, options, options.target, unread, options.categorical)
    run.guess(**records.guesses)
    named = (match_column(run.engine.columns(records.table), name) for name in (*unread, *options.categorical))
    source, numerals = with_numerals_read(run, records.table, kept=[records.target, *filter(None, named)])
    source, weight = with_weight(run, source, options.weight)
    table = _labelled_rows(run, source, records.target, weight, is_filtered=bool(options.where))
    return Training(records, table, weight, numerals)


def recipe_for(
    run: Run,
    options: TargetOptions,
    records: Records,
    table: Table,
    features: Sequence[Feature],
    numerals: Collection[str],
) -> TableRecipe:
    """Merge the features' spellings in the table, and say how their columns were read."""
    texts = [feature.name for feature in features if feature.type.is_text and not options.keep_case]
    recipe = records.recipe_for(features)
    cleanings = {**recipe.cleanings, **dict.fromkeys(numerals, NUMBER)}
    return replace(recipe, cleanings=cleanings, variants=merge_categories(run, table, texts))


def _labelled_rows(run: Run, source: Table, target: str, weight: str | None, is_filtered: bool) -> Table:
    """The rows that have a target and a weight, copied, since learning reads them several times."""
    engine, types = run.engine, run.engine.columns(source)
    if len(types) == 1:
        raise InputError(f"There is no column to learn {target} from: the source has no other.")
    table = engine.create("labelled", "engine/rows", table=in_narrowest_types(engine, source, but=target))
    if not table.rows:
        raise InputError("The source has no rows to learn from" + (" that meet --where." if is_filtered else "."))
    [(unlabelled,)] = engine.fetch("learning/drop_unlabelled", table=table, target=target, family=types[target].family)
    if unlabelled == table.rows:
        raise InputError(f"--target: {target} is empty in every row, so there is nothing to learn.")
    if unlabelled:
        run.notice(f"Left out {counted(unlabelled, 'row')} without a value of {target}.")
    unweighted = 0
    if weight and types[weight].is_number:
        [(unweighted,)] = engine.fetch("learning/drop_unweighted", table=table, column=weight)
    if unweighted:
        run.notice(f"Left out {counted(unweighted, 'row')} where {weight} is 0 or empty.")
    return Table(table.name, table.rows - unlabelled - unweighted)
