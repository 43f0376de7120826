"""Works out which columns are the basket and the item, from the options and the columns' names."""

import os
from dataclasses import dataclass, field, fields
from typing import Any

from sqlrules.data.baskets import wide
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.engine.column_types import Columns
from sqlrules.errors import InputError, OptionError
from sqlrules.keywords import as_command
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import find_column, named_column
from sqlrules.text import as_keywords, listed

_MOST_COMMANDS = 8


@dataclass
class Reading:
    """One way to read the source, with each column as the source spells it."""

    shape: str
    basket: list[str] = field(default_factory=list)
    item: str | None = None
    label: str | None = None
    quantity: str | None = None
    true: list[str] = field(default_factory=list)
    ignore: list[str] = field(default_factory=list)
    """Beyond those that the user named."""

    def beyond(self, options: BasketOptions) -> dict[str, Any]:
        """The options that it adds to those given."""
        added = {name: value for name, value in vars(self).items() if value and not getattr(options, name)}
        return added | ({"ignore": [*options.ignore, *self.ignore]} if self.ignore else {})


def given_keys(columns: Columns, options: BasketOptions) -> list[str]:
    return list(dict.fromkeys(find_column(columns, name, "--basket") for name in options.basket))


def free_columns(columns: Columns, options: BasketOptions) -> Columns:
    """The columns to which no option gives a role."""
    taken = {*given_keys(columns, options), *(find_column(columns, name, "--ignore") for name in options.ignore)}
    described = () if options.catalog is not None else (options.label, *options.parent)
    others = (options.by, options.time, options.value, options.quantity, *described)
    taken |= {named_column(columns, name) or "" for name in others if name is not None}
    return {name: kind for name, kind in columns.items() if name not in taken}


def readings_by_name(columns: Columns, options: BasketOptions) -> list[Reading]:
    """The readings that the options and names allow. Flags are told by their values instead."""
    free = free_columns(columns, options)
    keys = given_keys(columns, options)
    item = None if options.item is None else find_column(columns, options.item, "--item")
    if item in keys:
        raise OptionError(f"--basket and --item cannot both be {item!r}.")
    shape = options.shape
    lists = [name for name in ([item] if item else free) if columns[name].is_list]
    if shape in ("flags", "wide", "table"):
        return [Reading(shape, keys, item)]
    if shape == "list":
        texts = [name for name, kind in free.items() if kind.is_text]
        names = [item] if item else lists or vocabulary.named(texts, vocabulary.ITEMS, vocabulary.ITEM) or texts
        return [Reading("list", keys, name) for name in names]
    free = {name: kind for name, kind in free.items() if not kind.is_nested and name != item}
    long = [] if item in lists else _long_readings(free, keys, item)
    if shape == "long":
        return long
    if not long and not item and wide.item_columns(free):
        return [Reading("wide", keys)]
    return [Reading("list", keys, name) for name in lists] + long


def unsure(
    command: str, columns: Columns, options: BasketOptions, readings: list[Reading], hints: list[str]
) -> InputError:
    """The error that lists the columns, and a command to paste for each reading."""
    lines = [f"Cannot tell what the baskets are. The columns are: {listed(columns, 30)}."]
    if readings:
        lines.append("Run the one that you mean:")
    else:
        lines.append("With your own columns for the basket and the item, run:")
    offers = readings[:_MOST_COMMANDS] or [Reading("long", ["COLUMN"], "COLUMN")]
    lines += [f"  {_command_line(command, options, reading)}" for reading in offers]
    return InputError("\n".join(lines + hints))


def _long_readings(free: Columns, keys: list[str], item: str | None) -> list[Reading]:
    meanings = (vocabulary.ITEM_CODE, vocabulary.ITEM, vocabulary.ITEM_NAME)
    items = [item] if item else dict.fromkeys(name for meaning in meanings for name in vocabulary.named(free, meaning))
    return [Reading("long", key, name) for key in ([keys] if keys else key_choices(list(free))) for name in items]


def key_choices(names: list[str]) -> list[list[str]]:
    """An order is a basket. Without one, a basket may be all that a shopper bought, or what they bought in a day."""
    if orders := vocabulary.baskets_among(names):
        return [[name] for name in orders]
    dates = vocabulary.named(names, vocabulary.DATE)
    shoppers = vocabulary.named(names, vocabulary.SHOPPER)
    ids = [[name] for name in names if name.strip().casefold() == "id"]
    return [[name, *date] for name in shoppers for date in [[], *([date] for date in dates)]] + ids


def _command_line(command: str, options: BasketOptions, reading: Reading) -> str:
    defaults = {declared.name: declared.default for declared in fields(options)}
    added = reading.beyond(options)
    if reading.shape == "long":
        added.pop("shape", None)
    given = {name: value for name, value in options.settings().items() if value != defaults[name] and name not in added}
    paths = [getattr(options, name) for name in ("results", "source") if getattr(options, name, None) is not None]
    if not all(isinstance(path, str | os.PathLike) for path in paths):
        return f"sqlrules.{command}(..., {as_keywords(added)})"
    return as_command(command, list(map(os.fspath, paths)), added | given)
