"""Rules out most pairs of tail items by counting them in an array, which is far faster than a hash table.

Several pairs may share a cell. A pair can be frequent only if its cell is busy: if it reaches the minimum count.
This is the hash filter of Park, Chen and Yu, "An effective hash-based algorithm for mining association rules" (1995).
"""

from dataclasses import dataclass, replace
from math import ceil

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Baskets, Extent, Sizes
from sqlrules.patterns.coding.masks import WORD
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/itemsets/pairs"


@dataclass(frozen=True)
class Sieve:
    width: int
    """The cells of each anchor, a power of two."""
    busy_cells: Table
    is_exact: bool
    """Whether every pair has a cell to itself, so that the cells' counts are those of the pairs."""


@dataclass(frozen=True)
class Floors:
    """For weighed baskets. Each item is the anchor of all its pairs, and a busy cell must reach its floor too."""

    table: Table
    """Each `anchor`'s `least_weight`, and its segment's `last_code`."""
    usual_count: int
    """About how many pairs it takes to reach a floor."""


def sift(engine: Engine, baskets: Baskets, sizes: Sizes, tuning: Tuning, floors: Floors | None = None) -> Sieve | None:
    """Gives None if the pairs are too few to need a sieve, or too many for one to hold any back."""
    extent = baskets.extent
    busy_count = extent.min_count
    if floors:
        busy_count, sizes = max(busy_count, floors.usual_count), replace(sizes, tail_pairs=2 * sizes.tail_pairs)
        tuning = replace(tuning, least_pairs_per_cell=tuning.least_pairs_per_cell * tuning.weighed_cell_cost)
    if sizes.tail_pairs < tuning.pairs_to_sift or not (width := _width(extent, busy_count, sizes, tuning)):
        return None
    anchors = extent.last_code + 1
    cheap_bands = _affordable_bands(sizes, tuning.band_cost_in_cache_misses, tuning)
    band = min(max(tuning.cached_cells // width, ceil(anchors / cheap_bands)), tuning.band_cells // width, anchors)
    at_once = band * min(tuning.band_cells // (band * width), tuning.bands_at_once)
    tail_pairs = baskets.tail_pairs(engine, width=width, both_ways=bool(floors))
    # DuckDB groups in an array if the values fit in this many bits.
    with engine.tuned(perfect_ht_threshold=tuning.band_cells.bit_length() + 1):
        bands = [
            engine.create(
                f"busy_cells_from_{first}",
                f"{_STEPS}/busy_cells",
                tail_pairs=tail_pairs,
                width=width,
                firsts=range(first, min(first + at_once, anchors), band),
                band=band,
                is_whole=band == anchors,
                min_count=extent.min_count,
                floors=floors and floors.table,
            )
            for first in range(0, anchors, at_once)
        ]
    busy_cells = engine.view("all_busy_cells", "patterns/stacked", parts=bands) if bands[1:] else bands[0]
    return Sieve(width, busy_cells, is_exact=width == _exact_width(extent))


def _width(extent: Extent, busy_count: int, sizes: Sizes, tuning: Tuning) -> int | None:
    """The cells to give each anchor, or None if no sieve would pay."""
    pairs, anchors, cells = sizes.tail_pairs, extent.last_code + 1, tuning.band_cells
    most_bands = _affordable_bands(sizes, tuning.band_cost_in_hashes, tuning)
    cheap_bands = _affordable_bands(sizes, tuning.band_cost_in_cache_misses, tuning)
    widest = _power_of_two(min(most_bands * cells // anchors, cells))
    width = min(_power_of_two(tuning.headroom * pairs // (busy_count * anchors) + tuning.spare_width), widest)
    cheap_width = min(pairs // tuning.pairs_per_exact_cell, cheap_bands * cells) // anchors
    if _exact_width(extent) <= min(max(tuning.exact_width_factor * width, cheap_width), widest):
        width = _exact_width(extent)
    elif pairs > tuning.most_cell_load * busy_count * anchors * width:
        return None
    return width if pairs >= tuning.least_pairs_per_cell * anchors * width else None


def _exact_width(extent: Extent) -> int:
    """The smallest power of two that gives each tail item of a segment a cell."""
    return _power_of_two(2 * (extent.segment_items - WORD) - 1)


def _affordable_bands(sizes: Sizes, cost: float, tuning: Tuning) -> int:
    """How often the tails can be read for the price of all pairs, if reading an item costs as much as `cost` pairs."""
    return min(max(int(sizes.tail_pairs / sizes.tail_items / cost), 1), tuning.most_bands)


def _power_of_two(most: int) -> int:
    """The largest one up to `most`."""
    return 1 << max(most.bit_length() - 1, 0)
