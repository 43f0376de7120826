"""The layout of bit masks, and of the sums that count their bits."""

from dataclasses import dataclass

WORD = 63
"""Bits in a word of a mask: a BIGINT without its sign."""


def words_for(slots: int) -> range:
    return range(max(1, -(-slots // WORD)))


@dataclass(frozen=True)
class Packing:
    """How one SUM counts several slots of a mask at once.

    `(mask >> shift) & lane_bits` leaves bits that are `stride` apart, so each has a lane in which its sum can grow.
    With a stride of 16, that many sums count all 63 slots of a word, and no row is made for any slot.
    """

    stride: int
    lane_bits: int
    """The lowest bit of every lane."""
    lane_mask: int
    """The bits of the lowest lane."""
    shifts: range
    """Each sum starts with one of these shifts."""

    @classmethod
    def of(cls, slots: int, largest_count: int) -> Packing:
        width, used = max(largest_count.bit_length(), 1), min(max(slots, 1), WORD)
        # The top lane must not grow into the sign bit either.
        stride = next(stride for stride in range(width, WORD + 1) if (used - 1) // stride * stride + width <= WORD)
        lane_bits = sum(1 << bit for bit in range(0, used, stride))
        return cls(stride, lane_bits, (1 << width) - 1, range(min(stride, used)))
