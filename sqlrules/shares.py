"""Shares and ratios, read exactly as they were written."""

import math
from fractions import Fraction

Share = float | str | Fraction
"""A part of a whole: 0.01, "1%" or a Fraction. `exact` reads it."""


def exact(value: Share) -> Fraction:
    """The number as it was written: 0.07 is 7/100, not the float nearest to it."""
    if isinstance(value, float) and math.isfinite(value):
        # A float such as 5 / 6 stands for the simple fraction that it was computed from.
        simple = Fraction(value).limit_denominator(10**7)
        value = simple if float(simple) == value else value
    written = str(value).strip()
    digits = written.removesuffix("%").strip()
    # Going by the float first keeps an exponent such as 1e999999999 from being expanded.
    if "/" not in digits and (not math.isfinite(float(digits)) or float(digits) == 0):
        return Fraction(float(digits))
    return Fraction(digits) / (100 if written.endswith("%") else 1)
