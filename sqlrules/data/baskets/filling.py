"""Fills the order's own fields, which many exports write on its first line alone."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from sqlrules.context import Context
from sqlrules.data.baskets.evidence import SAMPLE_ROWS, Evidence
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.fill_down import filled_down, named_columns
from sqlrules.engine.base import Engine
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import mentioned
from sqlrules.sources.opened import Source

_STEPS = "data/baskets"
_LEAST_SHARE_ALONE, _BLANKS_PER_REPEAT = 0.9, 10


class _Placing(NamedTuple):
    """Where a column's values stand in the baskets."""

    is_single: bool
    """On one line of a basket at most."""
    is_in_all: bool
    is_first: bool
    has_blanks: bool
    """Whether any basket that has a value has other lines too."""


@dataclass
class Filling:
    down: list[str] = field(default_factory=list)
    """A blank takes the value above it."""
    named: list[str] = field(default_factory=list)
    """Those of them that an option named. Whether a key is on first lines alone is judged afresh for each source."""
    order_fields: list[str] = field(default_factory=list)
    """A blank takes the value of its own basket, so an order with no coupon never gets that of the one before."""

    def guesses(self, options: BasketOptions, keys: list[str], merged: list[str]) -> dict[str, object]:
        """The options that pin it, if they go beyond those given."""
        columns = list(dict.fromkeys([*self.down, *merged, *self.order_fields]))
        if len(columns) <= len(options.fill_down):
            return {}
        stays_within = self.order_fields and set(self.down) <= {*keys, *merged} and not options.fill_within_baskets
        return {"fill_down": columns} | ({"fill_within_baskets": True} if stays_within else {})


def filled(
    context: Context,
    source: Source,
    options: BasketOptions,
    keys: list[str],
    stored: Filling,
    evidence: Evidence | None,
) -> tuple[Source, Filling]:
    """Fill what the options and a stored run name. With `evidence`, also what leaves no doubt.

    Only the columns that make, choose or part baskets are guessed. An order's total must not count on every line.
    """
    given = named_columns(source, options.fill_down)
    within = [name for name in given if options.fill_within_baskets and keys and name not in keys]
    down = [*stored.down, *(name for name in given if name not in within)]
    named = [name for name in down if name not in source.merged_columns]
    by = mentioned(source.columns, options.time if options.period else options.by)
    guesses = evidence is not None and not options.keep_blanks
    if (
        evidence
        and guesses
        and not set(keys) <= set(down)
        and _starts_baskets(context.engine, source, evidence, keys, by)
    ):
        down += keys
    down = list(dict.fromkeys(down))
    source = filled_down(context, source, down)

    fields = list(dict.fromkeys([*stored.order_fields, *within])) if keys else []
    if guesses:
        used, settled = (
            dict.fromkeys([*by, *mentioned(source.columns, options.where, options.time)]),
            {*keys, *down, *fields},
        )
        candidates = [name for name in used if name not in settled and not source.columns[name].is_nested]
        fields += _order_fields(context.engine, source, keys, candidates)
    return _with_order_fields(context.engine, source, keys, fields), Filling(down, named, fields)


def _starts_baskets(engine: Engine, source: Source, evidence: Evidence, keys: list[str], by: list[str]) -> bool:
    """Whether each key stands on one line alone, with blank keys below it. A key that is merely missing repeats."""
    # A report may write an order's number again after a page break, and stores may reuse numbers.
    least = 1 if vocabulary.named(keys, vocabulary.SHOPPER) else _LEAST_SHARE_ALONE

    def stands_alone(*names: str) -> bool:
        counts = (evidence.count(*names, in_full=in_full) for in_full in (False, True))
        return all(count.distinct >= least * count.filled for count in counts)

    if not stands_alone(*keys) and not (by and stands_alone(*keys, *by)):
        return False
    count = evidence.count(*keys, in_full=True)
    blanks, repeats = (
        count.rows - count.filled,
        min(each.filled - each.distinct for each in evidence.counts([keys, keys + by], True)),
    )
    if blanks <= _BLANKS_PER_REPEAT * repeats or any(
        evidence.count(name, in_full=True).filled > count.filled for name in keys
    ):
        return False
    kinds = {name: source.columns[name] for name in keys}
    with engine.tuned(preserve_insertion_order=True):
        return bool(engine.fetch_one(f"{_STEPS}/starts_with_key", source=source.table, keys=kinds)[0])


def _order_fields(engine: Engine, source: Source, keys: list[str], names: list[str]) -> list[str]:
    """Those that are filled on first lines of baskets and on no others.

    Sorting may have moved an order's first line. A column that every basket has on just one line then marks it.
    """

    def examined(names: list[str], rows: int | None = None, mark: str | None = None) -> dict[str, _Placing]:
        values = _template_values(source, keys, names)
        marks = {mark: source.columns[mark]} if mark else {}
        found = engine.fetch_one(f"{_STEPS}/order_fields", rows=rows, marks=marks, **values) if names else ()
        return {name: _Placing(*placing) for name, placing in zip(names, found, strict=True)}

    # The first rows mostly rule a column out.
    placings = examined([name for name, placing in examined(names, SAMPLE_ROWS).items() if placing.is_single])
    if any(placing.is_single and not placing.is_first for placing in placings.values()):
        others = examined([name for name, kind in source.columns.items() if not kind.is_nested and name not in keys])
        marks = [name for name, placing in others.items() if placing.is_single and placing.is_in_all]
        placings = examined(list(placings), mark=marks[0]) if marks else placings
    return [name for name, placing in placings.items() if placing.is_single and placing.is_first and placing.has_blanks]


def _with_order_fields(engine: Engine, source: Source, keys: list[str], names: list[str]) -> Source:
    if not names:
        return source
    values = _template_values(source, keys, names)
    orders = engine.create("orders", f"{_STEPS}/orders", **values)
    table = engine.view("order_lines", f"{_STEPS}/with_order_fields", orders=orders, columns=source.columns, **values)
    return replace(source, table=table)


def _template_values(source: Source, keys: list[str], names: list[str]) -> dict[str, object]:
    kinds = source.columns
    return {
        "source": source.table,
        "keys": {key: kinds[key] for key in keys},
        "fields": {name: kinds[name] for name in names},
    }
