"""The classes of the target column."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlrules.data.features import kind_of
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import TEXT, ColumnType
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import InputError, LimitError
from sqlrules.learning.weights import UNWEIGHTED, Weights
from sqlrules.text import listed

MOST_CLASSES = 1000
_MOST_NUMBERED_CLASSES = 20


@dataclass(frozen=True)
class Classes:
    """A class's label is its place in these lists, which run from the commonest class to the rarest."""

    column: str
    type: ColumnType
    """The target's own type, or VARCHAR."""
    values: list[Any]
    counts: list[float]
    """In rows of evidence."""
    weights: Weights

    @classmethod
    def of(cls, engine: Engine, table: Table, column: str, weights: Weights = UNWEIGHTED) -> Self:
        source_type = engine.columns(table)[column]
        if not kind_of(source_type):
            raise InputError(f"--target: {column} is of type {source_type}. Classes are text, numbers or booleans.")
        kept = source_type if source_type.is_number or source_type == "BOOLEAN" else TEXT
        found = engine.fetch(
            "learning/histogram/classes",
            table=table,
            target=column,
            type=Sql(kept.lower()),
            weights=weights,
            most=MOST_CLASSES + 1,
        )
        return cls(column, kept, [value for value, _ in found], [count for _, count in found], weights)

    def recounted(self, engine: Engine, part: Table) -> Self:
        """The same classes under the same labels, with their counts in a part of the rows."""
        found = self.of(engine, part, self.column, self.weights)
        counts = dict(zip(found.values, found.counts, strict=True))
        return replace(self, counts=[counts.get(value, 0) for value in self.values])

    @property
    def rows(self) -> float:
        return sum(self.counts)

    def label_of(self, given: object) -> int:
        """The class that --positive names."""
        label = match_class(self.values, str(given))
        if label is None:
            raise InputError(f"--positive: {self.column} has no class {str(given)!r}. It has: {listed(self.values)}.")
        return label

    @property
    def look_like_amounts(self) -> bool:
        """Whether they are many numbers, or fractions that seldom repeat."""
        count = len(self.values)
        are_fractions = self.type.is_number and any(float(value) % 1 for value in self.values)
        return self.type.is_number and (
            count > _MOST_NUMBERED_CLASSES or (are_fractions and count > max(4, self.rows / 2))
        )

    def check_learnable(self, named_categorical: bool) -> None:
        """Refuse a target that is no set of classes."""
        count = len(self.values)
        if count == 1:
            raise InputError(
                f"--target: every row has the same {self.column}, {listed(self.values)}. "
                "Rules need two classes or more to tell apart."
            )
        if count <= MOST_CLASSES and (named_categorical or count <= max(_MOST_NUMBERED_CLASSES, self.rows / 2)):
            return
        has = f"{count:,}" if count <= MOST_CLASSES else f"more than {MOST_CLASSES:,}"
        problem = (
            f"--target: {self.column} has {has} different values, too many for classes. "
            "Choose another column, or group its values with an expression."
        )
        if count > MOST_CLASSES:
            raise LimitError(problem)
        raise InputError(f"{problem} If each value is a class, name the column in --categorical too.")


def match_class(values: Sequence[Any], text: str) -> int | None:
    """The label of the one class that the text spells: in any letter case, or, for a number, in any notation."""
    for spelling in (str, lambda value: str(value).strip().casefold()):
        matches = [label for label, value in enumerate(values) if spelling(value) == spelling(text)]
        if len(matches) == 1:
            return matches[0]
    try:
        number = float({"true": "1", "false": "0"}.get(text.casefold(), text))
    except ValueError:
        return None
    # A FLOAT class 0.1 is held as the double 0.100000001.
    spellings = (number, array("f", [number])[0] if number % 1 else number)
    numbers = (label for label, value in enumerate(values) if not isinstance(value, str) and float(value) in spellings)
    return next(numbers, None)
