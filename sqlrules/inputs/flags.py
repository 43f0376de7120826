"""Reads a table with a column for each item, whose cells say whether the basket holds it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from sqlrules.engine.base import Engine
from sqlrules.errors import InputError
from sqlrules.inputs.columns import is_nested, is_number
from sqlrules.inputs.opened import Source
from sqlrules.inputs.spellings import MISSING
from sqlrules.text import as_flags, listed

TRUE = ("true", "t", "yes", "y", "x", "✓", "✔")
FALSE = ("false", "f", "no", "n", "", *MISSING)
_MOST_WORDS = 100


@dataclass
class Values:
    """What one column holds: words, in lower case, and amounts."""

    column: str
    kind: str
    words: list[str]
    least: float | None
    greatest: float | None
    is_whole: bool

    @property
    def unknown_words(self) -> list[str]:
        """A cell may also hold the item's own name."""
        return [word for word in self.words if word not in (*TRUE, *FALSE, self.column.strip().lower())]

    @property
    def is_binary(self) -> bool:
        return not self.unknown_words and self.is_whole and {self.least, self.greatest} <= {None, 0, 1}

    @property
    def has_absence(self) -> bool:
        return any(word in FALSE for word in self.words) or (self.least is not None and self.least <= 0)


@dataclass
class Flag:
    column: str
    kind: str
    words: Sequence[str] = ()
    """The words that mean present."""
    has_amounts: bool = False
    amounts: Sequence[float] = ()
    """The amounts that mean present, if not all above zero do."""


def examine(engine: Engine, source: Source, names: Iterable[str]) -> list[Values]:
    names = [name for name in names if not is_nested(source.columns[name])]
    rows = (
        engine.fetch("inputs/flag_values", source=source.table, columns=names, most_words=_MOST_WORDS) if names else []
    )
    found = {place: values for place, *values in rows}
    return [
        Values(name, source.columns[name], *found.get(place, ([], None, None, True)))
        for place, name in enumerate(names)
    ]


def look_like_flags(columns: list[Values]) -> bool:
    """Quantities count, but not measurements or codes: these have fractions, or are never zero or empty."""
    doubtful = [values for values in columns if not values.is_binary and not values.has_absence]
    return (
        len(columns) > 1
        and all(values.is_whole and not values.unknown_words for values in columns)
        and any(values.words or values.least is not None for values in columns)
        and 10 * len(doubtful) < len(columns)
    )


def two_words(columns: list[Values]) -> list[str]:
    """The unknown words, if the table is flags in another language."""
    words = sorted({word for values in columns for word in values.unknown_words})
    return words if len(columns) > 1 and len(words) <= 2 and all(values.least is None for values in columns) else []


def choose_flags(columns: list[Values], true: Sequence[object]) -> list[Flag]:
    words = [str(word).strip().lower() for word in true]
    amounts = []
    for word in words:
        with suppress(ValueError):
            amounts.append(float(word))
    flags = []
    for values in columns:
        if values.unknown_words and not words:
            word, column = values.unknown_words[0], values.column
            raise InputError(
                f"The column {column!r} holds {listed(map(repr, values.unknown_words), 3)}, not flags. "
                f"Name the word that means 'in the basket', as in {as_flags({'true': word})}, "
                f"or leave the column out with {as_flags({'ignore': column})}."
            )
        if amounts and values.least is not None:
            flags.append(Flag(values.column, values.kind, amounts=amounts))
        elif is_number(values.kind) or (values.kind == "BOOLEAN" and "false" not in words):
            flags.append(Flag(values.column, values.kind))
        else:
            present = words or [*TRUE, *{values.column.strip().lower()} - {*FALSE}]
            flags.append(Flag(values.column, values.kind, present, values.least is not None))
    return flags


def check_words(columns: list[Values], true: Sequence[object]) -> None:
    """A word that no cell holds is a slip, and would empty every basket."""
    held = sorted({word for values in columns for word in values.words} - {""})
    words = [str(word).strip().lower() for word in true]
    if words and held and not set(words) & set(held) and all(values.least is None for values in columns):
        raise InputError(f"--true: no cell holds {listed(map(repr, true))}. The cells hold {listed(map(repr, held))}.")
