"""A target that is an amount, and not a set of classes."""

import math
from dataclasses import dataclass
from typing import Self

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.weights import UNWEIGHTED, Weights


@dataclass(frozen=True)
class Amounts:
    """The learner measures an amount from its mean, in standard deviations."""

    column: str
    rows: float
    mean: float
    variance: float
    weights: Weights

    @classmethod
    def of(cls, engine: Engine, table: Table, column: str, weights: Weights = UNWEIGHTED) -> Self:
        rows, mean, variance = engine.fetch_one(
            "learning/histogram/amounts", table=table, target=column, weights=weights
        )
        if not math.isfinite(variance):
            raise InputError(f"--target: {column} holds infinite or vast numbers. Leave those rows out with --where.")
        return cls(column, rows, mean, variance, weights)

    @property
    def deviation(self) -> float:
        return math.sqrt(self.variance) or 1

    def recounted(self, engine: Engine, part: Table) -> Self:
        return self.of(engine, part, self.column, self.weights)


Target = Classes | Amounts
"""What is to be predicted, and how much each row counts."""
