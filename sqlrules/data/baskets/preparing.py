"""Gets a source's rows ready to become baskets: blanks filled, missing words gone, cells typed, and --where applied."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlrules.context import Context
from sqlrules.data import missing
from sqlrules.data.baskets.evidence import Evidence
from sqlrules.data.baskets.filling import Filling, filled
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.cell_types import Convertible, typed
from sqlrules.data.cleaning import without_nan
from sqlrules.data.expressions import filtered
from sqlrules.data.recipe import BasketRecipe
from sqlrules.sources.columns import match_column, mentioned
from sqlrules.sources.opened import Source


@dataclass(frozen=True)
class Prepared:
    source: Source
    filling: Filling
    words: missing.MissingWords


def prepare(
    context: Context,
    source: Source,
    options: BasketOptions,
    earlier: BasketRecipe | None,
    convertible: Convertible,
    keys: list[str],
    names: Collection[str],
    evidence: Evidence | None = None,
) -> Prepared:
    """`names` are the columns that hold keys or items. With `evidence`, a basket has several rows.

    Only the columns in use are typed: that is quicker, and an unused one cannot stop the run.
    """
    stored = Filling()
    if earlier and not options.keep_blanks and not options.fill_down:
        down, fields = (
            [column for name in stored_names if (column := match_column(source.columns, name))]
            for stored_names in (earlier.fill_down, earlier.order_fields)
        )
        stored = Filling(down, fields)
    source, filling = filled(context, source, options, keys, stored, evidence)

    default = missing.IN_VALUES if options.shape == "table" else missing.IN_NAMES
    words = missing.MissingWords(context, source, options.missing, default, earlier.missing if earlier else None)
    source = words.removed_from(source, names)

    in_sql = mentioned(source.columns, options.where, None if options.time else options.by, options.value)
    convertible = replace(
        convertible, numbers={*convertible.numbers, *in_sql}, dates={*convertible.dates, *in_sql}, time=options.time
    )
    source = without_nan(context.engine, typed(context, source, options, convertible).source, in_sql)
    return Prepared(filtered(context.engine, source, options.where), filling, words)
