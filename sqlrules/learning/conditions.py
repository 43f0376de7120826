"""A condition on a source column, as a model's table stores it, and its spelling in SQL."""

import datetime
import math
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, Self

from sqlrules.data.cleaning import Cleaning, cleaned_column
from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.quoting import Dialect, Sql
from sqlrules.errors import InputError

_VALUE_COUNTS = {
    "<=": (1, 1),
    ">": (1, 1),
    "in": (1, math.inf),
    "not in": (1, math.inf),
    "is null": (0, 0),
    "is not null": (0, 0),
}
_FOR_ONE_VALUE = {"in": "=", "not in": "<>"}


def _decimal(text: str) -> Decimal:
    if not re.fullmatch(r"-?\d+(\.\d+)?", text):
        raise ValueError(text)
    return Decimal(text)


def _double(text: str) -> float | str:
    # Every engine reads these three in quotes, and each has another name for the type.
    return {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}.get(str(float(text))) or float(text)


def _or_infinity(read: Callable[[str], object]) -> Callable[[str], object]:
    return lambda text: text if text in ("infinity", "-infinity") else read(text)


_READERS: dict[str, Callable[[str], object]] = {
    "text": str,
    "boolean": lambda text: bool(("false", "true").index(text)),
    "number": _decimal,
    "double": _double,
    "date": _or_infinity(datetime.date.fromisoformat),
    "timestamp": _or_infinity(datetime.datetime.fromisoformat),
    "timestamptz": _or_infinity(datetime.datetime.fromisoformat),
    "time": datetime.time.fromisoformat,
}


@dataclass(frozen=True)
class Condition:
    column: str
    operator: str
    values: tuple[str, ...]
    type: str
    """How the values are read. A 'number' is an exact decimal; a 'double' is compared in floating point."""
    cleaning: Cleaning | None = None
    """What the source's column needs before it is compared. Like the next field, it comes from the recipe."""
    other_spellings: tuple[str, ...] = ()
    """The source's other spellings of the values."""

    @classmethod
    def read(cls, stored: Any) -> Self:
        """A results file may come from anyone, so nothing in it reaches SQL but as a name or a typed value."""
        with suppress(KeyError, TypeError, ValueError):
            read = cls(
                stored["column"],
                stored["operator"],
                tuple(stored["values"]),
                stored["type"],
            )
            fewest, most = _VALUE_COUNTS[read.operator]
            complete = read.type in _READERS and "\0" not in read.column and None not in stored["values"]
            if complete and fewest <= len(read._typed_values()) <= most:
                return read
        raise InputError(f"The model holds a condition that sqlrules did not write: {stored}.")

    def sql(self, dialect: Dialect, column: Sql | None = None) -> Sql:
        """`column` is an expression to test in place of the column of that name. It is clean already."""
        values = [dialect.literal(each) for each in (*self._typed_values(), *self.other_spellings)]
        name = dialect.identifier(self.column)
        if column or self.cleaning != "nan":
            return self._spelled(column or cleaned_column(dialect, name, self.cleaning), values)
        # In SQL, NaN is above every number. This test also suits a column that is of an exact type elsewhere.
        test = self._spelled(name, values)
        if self.operator == "is null":
            return Sql(f"({test} or {dialect.nan_test(name, True)})")
        return test if self.operator in ("<=", "in") else Sql(f"{test} and {dialect.nan_test(name, False)}")

    def on_source(self, recipe: TableRecipe) -> Self:
        """The condition as SQL must state it on the source itself, which training cleaned first."""
        others = (other for other, value in recipe.variants.get(self.column, {}).items() if value in self.values)
        return replace(self, cleaning=recipe.cleanings.get(self.column), other_spellings=tuple(map(str, others)))

    def text(self) -> str:
        """For people: no quotes, unless a value would be hard to make out without them."""
        return self._spelled(self.column, [_plain(value) for value in self.values])

    def _typed_values(self) -> list[object]:
        return [_READERS[self.type](value) for value in self.values]

    def _spelled(self, column: str, values: Sequence[str]) -> Sql:
        if len(values) > 1:
            return Sql(f"{column} {self.operator} ({', '.join(values)})")
        return Sql(" ".join([column, _FOR_ONE_VALUE.get(self.operator, self.operator), *values]))


@dataclass(frozen=True)
class Conjunction:
    """The conditions of one rule, which fires where all of them hold."""

    conditions: Sequence[Condition]

    def sql(self, dialect: Dialect, columns: Mapping[str, Sql] = {}) -> Sql:
        return Sql(" and ".join(each.sql(dialect, columns.get(each.column)) for each in self.conditions) or "true")

    def text(self) -> str:
        return " and ".join(condition.text() for condition in self.conditions) or "otherwise"

    def on_source(self, recipe: TableRecipe) -> Self:
        return replace(self, conditions=[each.on_source(recipe) for each in self.conditions])


def _plain(value: str) -> str:
    return repr(value) if not value or value != value.strip() or re.search(r"[,()]| and ", value) else value
