"""What a search for sequences looks for."""

from dataclasses import dataclass
from decimal import Decimal

from sqlrules.patterns.goal import Goal

ANY_LENGTH = 2**30


@dataclass(frozen=True)
class SequenceGoal(Goal):
    """The thresholds and limits are those of itemsets. Spans are in the unit of the lines' `time`."""

    max_steps: int = ANY_LENGTH
    max_step_size: int = 1
    max_gap: int | Decimal | None = None
    within: int | Decimal | None = None

    @property
    def needs_all_ends(self) -> bool:
        """Whether an occurrence may go on where the first one cannot."""
        return self.max_step_size > 1 or self.max_gap is not None or self.within is not None
