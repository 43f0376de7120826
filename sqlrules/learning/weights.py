"""How many rows each row of a table counts for."""

import math
from dataclasses import dataclass
from typing import ClassVar, Self

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import InputError

_MOST_ROWS = 2**32
"""Up to this total, sums of multiples of 1 / `Weights.steps` are exact in a double."""


@dataclass(frozen=True)
class Weights:
    """Without a column, every row counts once."""

    steps: ClassVar[int] = 2**20
    """Whatever the learner adds up is first rounded to 1 / steps, so that no order of rows can change the sum."""

    column: str | None = None
    scale: float = 1
    """The rows of evidence that a weight of 1 stands for."""
    are_counts: bool = True

    @classmethod
    def of(cls, engine: Engine, table: Table, column: str | None) -> Self:
        """Whole numbers count rows. Other weights only say which rows matter more, and add no evidence.

        Those are scaled to add up to Kish's effective sample size. Rows with no weight, or 0, are not counted.
        """
        if column is None:
            return cls()
        kind = engine.columns(table)[column]
        if not kind.is_number:
            raise InputError(f"--weight must be a number, but {column} is of type {kind}.")
        lowest, highest, total, squares, are_whole = engine.fetch_one("learning/weights", table=table, column=column)
        if lowest is None:
            raise InputError(f"--weight: {column} is 0 or empty in every row.")
        if lowest < 0 or not 0 < squares < math.inf:
            raise InputError(
                f"--weight: {column} holds {lowest if lowest < 0 else highest:g}. A weight is 0, or a positive number "
                "of ordinary size."
            )
        if are_whole and total <= _MOST_ROWS:
            return cls(column)
        return cls(column, _MOST_ROWS / total if are_whole else total / squares, are_counts=False)

    def as_given(self, rows: float) -> float:
        """Rows of evidence as a sum of the user's own weights, without the digits that rounding has spoilt."""
        return round(rows) if self.are_counts else float(f"{rows / self.scale:.6g}")


UNWEIGHTED = Weights()


def count_type(rows: float) -> Sql:
    """The type in which a result table stores counts such as this one."""
    return Sql("bigint" if isinstance(rows, int) else "double")
