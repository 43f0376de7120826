"""A bound parts two neighbouring values, in as few digits as it can."""

from decimal import Decimal

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sqlrules.learning.histogram.bounds import bound_between

seeded = settings(derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    ("low", "high", "family", "bound"),
    [
        (25, 30, "integer", "27"),
        (40, 41, "integer", "40"),
        (-3, 12, "integer", "0"),
        (970, 1300, "integer", "1000"),
        (45.3, 45.4, "double", "45.3"),
        (0.1234, 0.31, "double", "0.2"),
        (Decimal("19.99"), Decimal("24.50"), "decimal", "20"),
        (5.0, float("inf"), "double", "7"),
        (19723, 19725, "date", "2024-01-02"),
        (80_000_000_000, 90_000_000_000, "timestamp", "1970-01-02 00:00:00"),
    ],
)
def test_known_bounds(low, high, family, bound):
    assert bound_between(low, high, family) == bound


@seeded
@given(st.data(), st.sampled_from([("float", 32), ("double", 64)]))
def test_any_two_floats_are_parted(data, kind):
    family, width = kind
    low, high = sorted(data.draw(st.floats(allow_nan=False, allow_infinity=False, width=width)) for _ in range(2))
    assume(low < high)
    assert low <= float(bound_between(low, high, family)) < high


@seeded
@given(st.integers(-3000, 3000), st.integers(1, 1500))
def test_no_rounder_number_parts_two_integers(low, gap):
    def roundness(number):
        return sum(number % 10**power == 0 for power in range(1, 6))

    bound = int(bound_between(low, low + gap, "integer"))
    assert low <= bound < low + gap
    assert roundness(bound) == max(map(roundness, range(low, low + gap)))
