"""Works out which columns are the basket and the item, from the options and the columns' names."""

import os
import shlex
from dataclasses import dataclass, field, fields, replace
from typing import Any

from sqlrules.data.options import BasketOptions
from sqlrules.errors import InputError, OptionError
from sqlrules.sources import vocabulary
from sqlrules.sources.columns import find_column, is_list, is_nested, is_text, named_column
from sqlrules.text import as_flags, listed

_MOST_COMMANDS = 8


@dataclass
class Reading:
    """One way to read the source, with each column as the source spells it."""

    shape: str
    basket: list[str] = field(default_factory=list)
    item: str | None = None
    label: str | None = None
    true: list[str] = field(default_factory=list)
    ignore: list[str] = field(default_factory=list)
    """Beyond those that the user named."""

    def beyond(self, options: BasketOptions) -> dict[str, Any]:
        """The options that it adds to those given."""
        added = {name: value for name, value in vars(self).items() if value and not getattr(options, name)}
        return added | ({"ignore": [*options.ignore, *self.ignore]} if self.ignore else {})


def given_keys(columns: dict[str, str], options: BasketOptions) -> list[str]:
    return list(dict.fromkeys(find_column(columns, name, "--basket") for name in options.basket))


def free_columns(columns: dict[str, str], options: BasketOptions) -> dict[str, str]:
    """The columns to which no option gives a role."""
    taken = {*given_keys(columns, options), *(find_column(columns, name, "--ignore") for name in options.ignore)}
    others = (options.by, options.value, *(() if options.catalog is not None else (options.label, *options.parent)))
    taken |= {named_column(columns, name) or "" for name in others if name is not None}
    return {name: kind for name, kind in columns.items() if name not in taken}


def readings_by_name(columns: dict[str, str], options: BasketOptions) -> list[Reading]:
    """The readings that the options and names allow. Flags are told by their values instead."""
    free = free_columns(columns, options)
    keys = given_keys(columns, options)
    item = None if options.item is None else find_column(columns, options.item, "--item")
    if item in keys:
        raise OptionError(f"--basket and --item cannot both be {item!r}.")
    shape = options.shape
    lists = [name for name in ([item] if item else free) if is_list(columns[name])]
    if shape in ("flags", "wide", "table"):
        return [Reading(shape, keys)]
    if shape == "list":
        texts = [name for name, kind in free.items() if is_text(kind)]
        names = [item] if item else lists or vocabulary.named(texts, vocabulary.ITEMS, vocabulary.ITEM) or texts
        return [Reading("list", keys, name) for name in names]
    free = {name: kind for name, kind in free.items() if not is_nested(kind) and name != item}
    long = [] if item in lists else _long_readings(free, keys, item, options)
    if shape == "long":
        return long
    if not long and not item and len(vocabulary.named(free, vocabulary.NUMBERED_ITEM)) > 1:
        return [Reading("wide", keys)]
    return [Reading("list", keys, name) for name in lists] + long


def possible_readings(columns: dict[str, str], options: BasketOptions) -> list[Reading]:
    """Where the names do not tell: the readings that are worth offering. One alone is the only one there is."""
    free = [name for name, kind in free_columns(columns, options).items() if not is_nested(kind)]
    keys = given_keys(columns, options)
    items = [find_column(columns, options.item, "--item")] if options.item else []
    items = items or vocabulary.named(free, vocabulary.ITEM, vocabulary.ITEM_NAME, vocabulary.ITEMS)
    choices = [keys] if keys else _key_choices([name for name in free if name not in items])
    choices = choices or [[name] for name in free if name not in items]
    readings = [Reading("long", key, item) for key in choices for item in items or free if item not in key]
    # A column called `items` may hold a list that is written as text.
    texts = [name for name in items or free[: len(free) == 1] if is_text(columns[name])]
    plural = vocabulary.named(texts, vocabulary.ITEMS) if readings else texts
    return [Reading("list", keys, name) for name in plural if options.shape is None] + readings


def unsure(
    command: str, columns: dict[str, str], options: BasketOptions, readings: list[Reading], hints: list[str]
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


def _long_readings(free: dict[str, str], keys: list[str], item: str | None, options: BasketOptions) -> list[Reading]:
    codes = [item] if item else vocabulary.named(free, vocabulary.ITEM)
    names = [] if item else vocabulary.named(free, vocabulary.ITEM_NAME)
    choices = [keys] if keys else _key_choices(list(free))
    readings = [Reading("long", key, name) for key in choices for name in codes + names]
    if len(codes) == len(names) == 1 and options.label is None:
        return [replace(reading, label=names[0]) if reading.item in codes else reading for reading in readings]
    return readings


def _key_choices(names: list[str]) -> list[list[str]]:
    """An order is a basket. Without one, a basket may be all that a shopper bought, or what they bought in a day."""
    if orders := vocabulary.named(names, vocabulary.BASKET):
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
        return f"sqlrules.{command}(..., {', '.join(f'{name}={value!r}' for name, value in added.items())})"
    return f"{shlex.join(['sqlrules', command, *map(os.fspath, paths)])} {as_flags(added | given)}"
