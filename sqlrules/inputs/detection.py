"""Settles on one reading of a source, looking at its values where the names are not enough."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from sqlrules.inputs import flags, roles
from sqlrules.inputs.columns import is_nested, is_number, mentioned
from sqlrules.inputs.lines import basket_identity
from sqlrules.inputs.opened import Source
from sqlrules.inputs.options import BasketOptions
from sqlrules.inputs.shapes import Reading, free_columns, possible_readings, readings_by_name, unsure
from sqlrules.inputs.sources import filtered
from sqlrules.inputs.spellings import typed
from sqlrules.results.run import Run
from sqlrules.text import as_flags, counted

_MOST_BLIND_OFFERS = 6


@dataclass
class Settled:
    reading: Reading
    source: Source
    """Typed as far as the reading needs, and filtered."""
    flag_columns: list[flags.Values] = field(default_factory=list)


def settle(run: Run, source: Source, options: BasketOptions, text: Collection[str] = ()) -> Settled:
    """The columns in `text` are not to become numbers or dates."""
    if source.is_lines:
        return Settled(Reading("lines", item="items"), filtered(run, source, options.where))
    readings = readings_by_name(source.columns, options)
    may_be_flags = options.shape is None and options.item is None and "no_header" not in source.guesses
    shapes = [reading.shape for reading in readings]
    if shapes == ["flags"] or (may_be_flags and shapes in ([], ["wide"])):
        found = _as_flags(run, source, options)
        if shapes == ["flags"]:
            flags.check_words(found.flag_columns, options.true)
            return found
        # Under the names item1, item2 and so on, cells that are only numbers or empty may be item numbers.
        says_no = any(values.least == 0 for values in found.flag_columns) or all(
            v.is_binary for v in found.flag_columns
        )
        if flags.look_like_flags(found.flag_columns) and (says_no or not shapes):
            if not shapes or all(values.is_binary for values in found.flag_columns):
                return found
            readings.append(found.reading)
        elif not shapes:
            readings = [replace(found.reading, true=[word]) for word in flags.two_words(found.flag_columns)]
            if readings:
                raise unsure(run.command, source.columns, options, readings, "")
    readings = readings or possible_readings(source.columns, options)
    if len(readings) == 1 and (shapes or options.item or readings[0].shape == "long"):
        return _prepared(run, source, options, readings[0], text)
    if readings and all(reading.basket == readings[0].basket and reading.shape == "long" for reading in readings):
        _prepared(run, source, options, readings[0], text)
    if not shapes and len(readings) > _MOST_BLIND_OFFERS:
        readings = []
    run.guess(**source.guesses)
    run.announce_guesses()
    raise unsure(run.command, source.columns, options, readings, _hint(source, options) if not shapes else "")


def _hint(source: Source, options: BasketOptions) -> str:
    hints = []
    if options.shape is None:
        hints.append("If each row is a basket, give --shape flags or wide; if it is a record, --shape table.")
    if source.separator and options.shape is None:
        has_header = "no_header" not in source.guesses
        hints.append("If the file has no header and each line is a basket, give --shape lines.")
        hints += [] if has_header else ["If the first line is a header after all, give --skip 0."]
    return "\n".join(hints)


def _in_sql(source: Source, options: BasketOptions) -> list[str]:
    return mentioned(source.columns, options.where, options.by, options.value)


def _ready(
    run: Run,
    source: Source,
    options: BasketOptions,
    numbers: Collection[str],
    dates: Collection[str],
    codes: Collection[str],
) -> Source:
    """Only the columns in use are typed: that is quicker, and an unused one cannot stop the run."""
    in_sql = _in_sql(source, options)
    return filtered(run, typed(run, source, options, {*numbers, *in_sql}, {*dates, *in_sql}, codes), options.where)


def _prepared(run: Run, source: Source, options: BasketOptions, reading: Reading, text: Collection[str]) -> Settled:
    free = [name for name in free_columns(source.columns, options) if name != reading.item]
    if reading.shape == "long":
        quantities = roles.named([name for name in source.columns if name not in options.ignore], roles.QUANTITY)[:1]
        source = _ready(run, source, options, quantities, (), [*reading.basket, reading.item or ""])
        for name in quantities:
            if is_number(source.columns[name]) and name != reading.item and not mentioned([name], options.where):
                _notice_returns(run, source, options, reading, name)
        return Settled(reading, source)
    ids = [] if reading.basket else _id_columns({name: source.columns[name] for name in free})
    values = [name for name in free if name not in text] if reading.shape == "table" else []
    source = _ready(
        run, source, options, values, values, reading.basket + [name for name in ids if roles.is_id(name) or not values]
    )
    key = next((name for name in ids if _is_unique(run, source, name)), None)
    if key is None and reading.shape == "wide" and ids and len(roles.named(free, roles.NUMBERED_ITEM)) < 2:
        source = replace(source, columns={name: kind for name, kind in source.columns.items() if name not in ids})
    return Settled(replace(reading, basket=[key]) if key else reading, source)


def _id_columns(columns: dict[str, str]) -> list[str]:
    """The columns that are named like the key of a row, the likeliest first."""
    names = [name for name, kind in columns.items() if not is_nested(kind)]
    unnamed = "column2" in names
    known = [name for role in (roles.BASKET, roles.ROW_ID, roles.SHOPPER) for name in roles.named(names, role)]
    return [
        name for name in dict.fromkeys([*known, *filter(roles.is_id, names)]) if not (unnamed and name == "column1")
    ]


def _is_unique(run: Run, source: Source, name: str) -> bool:
    return bool(
        run.engine.fetch_one("inputs/is_unique", source=source.table, column=name, kind=source.columns[name])[0]
    )


def _as_flags(run: Run, source: Source, options: BasketOptions) -> Settled:
    """Ids are no items. The first of them that tells every row apart is the key."""
    keys = readings_by_name(source.columns, replace(options, shape="flags", item=None, value=None))[0].basket
    free = free_columns(source.columns, options)
    ids = _id_columns(free)
    first = [name for name in list(free)[:1] if not keys]
    source = _ready(run, source, options, (), (), [*keys, *ids, *first])
    columns = {values.column: values for values in flags.examine(run.engine, source, free)}
    for name in dict.fromkeys([*ids, *first]):
        values = columns.get(name)
        if values is None:
            continue
        is_flag = values.is_binary or {str(word).lower() for word in options.true} & set(values.words)
        may_be_key = not is_flag and (name in ids or not values.has_absence)
        is_key = (may_be_key or roles.is_id(name)) and _is_unique(run, source, name)
        if is_key or roles.is_id(name):
            del columns[name]
        if is_key and not keys:
            keys = [name]
    return Settled(Reading("flags", keys), source, list(columns.values()))


def _notice_returns(run: Run, source: Source, options: BasketOptions, reading: Reading, quantity: str) -> None:
    [lines] = run.engine.fetch_one("inputs/unsold_lines", source=source.table, column=quantity)
    if not lines:
        return
    identity = basket_identity(run.engine, source, reading, options)
    baskets, sales = run.engine.fetch_one("inputs/unsold", column=quantity, **identity)
    name = quantity if re.fullmatch(r"\w+", quantity) else run.engine.dialect.identifier(quantity)
    where = f"({options.where}) and {name} > 0" if options.where else f"{name} > 0"
    share = f" Of {counted(baskets, 'basket')}, only {sales or 0:,} hold one above zero." if sales != baskets else ""
    run.notice(
        f"{quantity} is zero or less in {counted(lines, 'line')}, as for returns, and these count as bought.{share} "
        f"To leave them out, add {as_flags({'where': where})}"
    )
