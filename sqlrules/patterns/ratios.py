"""Thresholds as whole numbers, so that SQL compares them exactly."""

from dataclasses import dataclass
from fractions import Fraction

from sqlrules.shares import Share, exact

_BIGINT = 2**63
# No ratio of counts lies outside these, and within them a term times two counts fits 38 digits.
_SMALLEST, _LARGEST = Fraction(1, 10**18), Fraction(10**12)


@dataclass(frozen=True)
class Term:
    value: int
    is_wide: bool
    """Whether its product with a count can overflow a BIGINT."""


@dataclass(frozen=True)
class Ratio:
    numerator: Term
    denominator: Term

    @classmethod
    def of(cls, threshold: Share, largest_count: int = _BIGINT) -> Ratio:
        fraction = exact(threshold)
        if fraction:
            fraction = min(max(fraction, _SMALLEST), _LARGEST).limit_denominator(_SMALLEST.denominator)
        return cls(*(Term(term, term * largest_count >= _BIGINT) for term in fraction.as_integer_ratio()))
