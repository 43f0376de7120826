"""What the user asks of a model."""

from dataclasses import dataclass

from sqlrules.learning.tuning import Tuning


@dataclass(frozen=True)
class Limits:
    """What every rule but the default must reach on the training rows."""

    rows: float = 0
    precision: float = 0

    def allow(self, right: float, wrong: float) -> bool:
        # A share is compared with a share, since 7 < 0.07 * 100 in floating point.
        return right + wrong >= self.rows and right / (right + wrong or 1) >= self.precision


@dataclass(frozen=True)
class Method:
    search: str = "specialize"
    exact: bool = False
    positive: int | None = None
    """The label of the class to rank rows by. A list is then made of risk tiers, unless it is exact."""
    max_rules: int | None = None
    """Not counting the default rule or the base."""
    max_conditions: int | None = None
    seed: int = 0
    scorecard: bool = False
    """An amount gets a scorecard in any case."""
    limits: Limits = Limits()
    """Its rows are in the units of the user's weights."""
    quick: bool = False
    """Search a small table no more widely than a large one."""
    tuning: Tuning = Tuning()
