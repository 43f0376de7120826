"""Level 2. Pairs with a head item are counted from masks; pairs of tail items, the costly ones, from lists."""

from dataclasses import dataclass
from math import ceil

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Baskets, Sizes
from sqlrules.patterns.coding.masks import WORD

_STEPS = "patterns/itemsets"
_BAND_BITS = 22
_BAND_CELLS = 2**_BAND_BITS - 2
"""The largest array that one statement counts in. More cells take more passes, each for a band of anchors."""
_CACHED_CELLS = 2**19 - 2
"""An array of this size stays in the processor's cache, where it counts twice as fast."""
_MOST_BANDS = 256
_MOST_AT_ONCE = 8
"""The bands of one statement run side by side, which keeps every core busy on a small table."""
_PASS_IN_HASHES, _PASS_IN_MISSES = 0.25, 2
"""A pass reads every tail item again. Such a read is worth it if it saves so many pairs a hash, or a cache miss."""
_FEW_PAIRS = 100_000
_PAIRS_PER_CELL = 2
"""With so many, a cell for every pair is cheaper than counting the busy cells' pairs again."""
_HEADROOM = 9
"""How far below the minimum count the average cell should stay, so that few cells are busy by accident."""


@dataclass(frozen=True)
class Sieve:
    """Tail pairs counted in an array with `width` cells for each anchor, far faster than in a hash table."""

    width: int
    """A power of two."""
    busy_cells: Table
    is_exact: bool
    """Whether every pair has a cell to itself."""


def count_pairs(
    engine: Engine,
    baskets: Baskets,
    anchor_sums: Table,
    items: Table,
    sizes: Sizes,
    ancestors: Table | None,
    limit: int,
) -> tuple[Table, Table | None]:
    """The frequent pairs; and, where it was worth storing, a table with every occurrence of the tail ones."""
    sieve = _sift(engine, baskets, sizes) if sizes.tail_pairs else None
    occurrences = stored = None
    if sizes.tail_pairs and not sieve:
        occurrences = baskets.tail_pairs(engine)
    elif sieve and not sieve.is_exact:
        # Stored, they serve the projection too, but in dense data there are too many.
        (passing,) = engine.fetch_one(f"{_STEPS}/total_count", table=sieve.busy_cells)
        make = engine.create if passing < sizes.tail_pairs / 5 else engine.view
        occurrences = make(
            "sifted_pairs",
            f"{_STEPS}/sifted_pairs",
            tail_pairs=baskets.tail_pairs(engine, sieve.busy_cells, sieve.width),
            busy_cells=sieve.busy_cells,
        )
        stored = occurrences if occurrences.rows >= 0 else None
    pairs = engine.create(
        "pairs",
        f"{_STEPS}/pairs",
        anchor_sums=anchor_sums,
        packing=baskets.packing,
        items=items,
        tail_pairs=occurrences,
        exact=sieve if sieve and sieve.is_exact else None,
        min_count=baskets.extent.min_count,
        ancestors=ancestors,
        limit=limit,
    )
    return pairs, stored


def _sift(engine: Engine, baskets: Baskets, sizes: Sizes) -> Sieve | None:
    """None where the pairs are too few to need a sieve, or too many for one to hold any back."""
    extent, pairs = baskets.extent, sizes.tail_pairs
    if pairs < _FEW_PAIRS:
        return None
    anchors, exact_width = extent.last_code + 1, _power_of_two(2 * (extent.widest - WORD) - 1)
    most_passes, cheap_passes = (
        min(max(int(pairs / sizes.tail_items / cost), 1), _MOST_BANDS) for cost in (_PASS_IN_HASHES, _PASS_IN_MISSES)
    )
    widest = _power_of_two(min(most_passes * _BAND_CELLS // anchors, _BAND_CELLS))
    width = min(_power_of_two(_HEADROOM * pairs // (extent.min_count * anchors) + 16), widest)
    cheap_width = min(pairs // _PAIRS_PER_CELL, cheap_passes * _BAND_CELLS) // anchors
    if exact_width <= min(max(2 * width, cheap_width), widest):
        width = exact_width
    elif pairs > extent.min_count * anchors * width / 2:
        return None
    if pairs < anchors * width / 4:
        return None
    band = min(max(_CACHED_CELLS // width, ceil(anchors / cheap_passes)), _BAND_CELLS // width, anchors)
    occurrences = baskets.tail_pairs(engine, width=width)
    at_once = band * min(_BAND_CELLS // (band * width), _MOST_AT_ONCE)
    with engine.tuned(perfect_ht_threshold=_BAND_BITS + 1):
        bands = [
            engine.create(
                "busy_cells",
                f"{_STEPS}/busy_cells",
                tail_pairs=occurrences,
                width=width,
                firsts=range(first, min(first + at_once, anchors), band),
                band=band,
                is_whole=band == anchors,
                min_count=extent.min_count,
            )
            for first in range(0, anchors, at_once)
        ]
    busy_cells = engine.view("all_busy_cells", f"{_STEPS}/bands", bands=bands) if bands[1:] else bands[0]
    return Sieve(width, busy_cells, is_exact=width == exact_width)


def _power_of_two(most: int) -> int:
    """The largest up to `most`."""
    return 1 << max(most.bit_length() - 1, 0)
