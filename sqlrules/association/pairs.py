"""Level 2. Pairs with a head item are counted from masks; pairs of tail items, the costly ones, from lists."""

from dataclasses import dataclass

from sqlrules.association.baskets import Baskets
from sqlrules.association.masks import WORD
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table

_MOST_CELLS_BITS = 22
_FEW_PAIRS = 100_000
_PAIRS_PER_CELL = 4
"""With so many, a cell for every pair is cheaper than a second pass."""
_HEADROOM = 6
"""How far below the minimum count the average cell should stay, so that few cells are busy by accident."""


@dataclass(frozen=True)
class Sieve:
    """Tail pairs counted in an array with `width` cells for each anchor, far faster than in a hash table."""

    width: int
    busy_cells: Table
    is_exact: bool
    """Whether every pair has a cell to itself."""


def count_pairs(
    engine: Engine,
    baskets: Baskets,
    anchor_sums: Table,
    items: Table,
    tail_pairs: int,
    ancestors: Table | None,
    limit: int | None,
) -> tuple[Table, Table | None]:
    """The frequent pairs; and, where it was worth storing, a table with every occurrence of the tail ones."""
    extent = baskets.extent
    occurrences = baskets.tail_pairs(engine) if tail_pairs else None
    sieve = _sift(engine, baskets, occurrences, tail_pairs) if occurrences else None
    stored = None
    if sieve and not sieve.is_exact:
        # Stored, they serve the projection too, but in dense data there are too many.
        (passing,) = engine.fetch_one("association/itemsets/total_count", table=sieve.busy_cells)
        make = engine.create if passing < tail_pairs / 5 else engine.view
        occurrences = make(
            "sifted_pairs",
            "association/itemsets/sifted_pairs",
            tail_pairs=baskets.tail_pairs(engine, anchors=sieve.busy_cells),
            busy_cells=sieve.busy_cells,
            width=sieve.width,
        )
        stored = occurrences if occurrences.rows >= 0 else None
    pairs = engine.create(
        "pairs",
        "association/itemsets/pairs",
        anchor_sums=anchor_sums,
        packing=baskets.packing,
        items=items,
        tail_pairs=occurrences,
        exact=sieve if sieve and sieve.is_exact else None,
        min_count=extent.min_count,
        ancestors=ancestors,
        limit=limit,
    )
    return pairs, stored


def _sift(engine: Engine, baskets: Baskets, occurrences: Table, tail_pairs: int) -> Sieve | None:
    """None where the pairs are too few to need a sieve, or too many for one to hold any back."""
    extent = baskets.extent
    anchors, partners = extent.last_code + 1, extent.widest - WORD
    widest = (2**_MOST_CELLS_BITS - 2) // anchors
    width = min(_HEADROOM * tail_pairs // (extent.min_count * anchors) + 16, widest)
    if partners <= min(max(2 * width, tail_pairs // (_PAIRS_PER_CELL * anchors)), widest):
        width = partners
    elif tail_pairs > extent.min_count * anchors * width / 2:
        return None
    if tail_pairs < max(_FEW_PAIRS, anchors * width / 2):
        return None
    with engine.tuned(perfect_ht_threshold=_MOST_CELLS_BITS + 1):
        busy_cells = engine.create(
            "busy_cells",
            "association/itemsets/busy_cells",
            tail_pairs=occurrences,
            width=width,
            cells=anchors * width,
            min_count=extent.min_count,
        )
    return Sieve(width, busy_cells, is_exact=width == partners)
