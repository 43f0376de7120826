"""Gets a source's rows ready to become baskets: blanks filled, missing words gone, cells typed, and --where applied."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlrules.context import Context
from sqlrules.data import missing
from sqlrules.data.baskets.evidence import Evidence
from sqlrules.data.baskets.filling import Filling, filled
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.cell_types import Convertible, typed, written_dates
from sqlrules.data.cleaning import without_nan
from sqlrules.data.expressions import expression, filtered, is_expression
from sqlrules.data.recipe import BasketRecipe
from sqlrules.engine.column_types import TEXT
from sqlrules.errors import OptionError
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
        stored = Filling(down, order_fields=fields)
    source, filling = filled(context, source, options, keys, stored, evidence)

    default = missing.IN_VALUES if options.shape == "table" else missing.IN_NAMES
    words = missing.MissingWords(context, source, options.missing, default, earlier.missing if earlier else None)
    source = words.removed_from(source, names)

    in_sql = mentioned(source.columns, options.where, options.time, options.by, options.value)
    source = words.removed_for_sql(
        source, [name for name in in_sql if name not in names], f"{options.where} {options.by}"
    )
    convertible = replace(
        convertible,
        numbers={*convertible.numbers, *in_sql},
        dates={*convertible.dates, *in_sql},
        instants=[options.time] if options.time and not options.period else [],
        unused=set(convertible.unused) - set(in_sql),
        declared=[] if source.is_text else _text_to_convert(context, source, options),
    )
    source = without_nan(context.engine, typed(context, source, options, convertible).source, in_sql)
    return Prepared(filtered(context.engine, source, options.where), filling, words)


def _text_to_convert(context: Context, source: Source, options: BasketOptions) -> set[str]:
    """A frame or a Parquet file may hold numbers and dates as text. It stays text where SQL can use it as that."""
    found = set(filter(None, [options.time]))
    by = options.by if not options.period and is_expression(source, options.by) else None
    for given in filter(None, (options.where, by, options.value)):
        texts = [name for name in mentioned(source.columns, given) if source.columns[name] == TEXT]
        if texts and (given is options.value or not _is_valid(context, source, given)):
            found.update(texts)
        else:
            # As text, only dates that start with their year compare rightly.
            found.update(
                name
                for name, date in written_dates(context, source, texts).items()
                if not re.match(r"\d{4}-\d\d-", date)
            )
    return found


def _is_valid(context: Context, source: Source, sql: str) -> bool:
    try:
        expression(context.engine, source, sql, "")
    except OptionError:
        return False
    return True
