"""The layout of bit masks, and of the sums that count their bits."""

from dataclasses import dataclass

WORD = 63
"""Bits in a word of a mask: a BIGINT without its sign."""


def words_for(slots: int) -> range:
    return range(max(1, -(-slots // WORD)))


@dataclass(frozen=True)
class Packing:
    """One SUM counts several slots: `(mask >> shift) & lanes` leaves bits that are `stride` apart, and each
    grows in its own lane. So some 16 sums count all 63 slots of a word, with no row made for any of them.
    """

    stride: int
    lanes: int
    """The lowest bit of every lane."""
    lane: int
    """The bits of the lowest lane."""
    shifts: range
    """One for each sum."""

    @classmethod
    def of(cls, slots: int, largest_count: int) -> "Packing":
        width, used = max(largest_count.bit_length(), 1), min(max(slots, 1), WORD)
        # The top lane must not grow into the sign bit either.
        stride = next(stride for stride in range(width, WORD + 1) if (used - 1) // stride * stride + width <= WORD)
        lanes = sum(1 << bit for bit in range(0, used, stride))
        return cls(stride, lanes, (1 << width) - 1, range(min(stride, used)))
