"""Level 2. Pairs with a head item are counted from masks; pairs of tail items, the costly ones, from lists."""

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Baskets, Sizes
from sqlrules.patterns.itemsets.sieve import Floors, sift
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/itemsets/pairs"


def count_pairs(
    engine: Engine,
    baskets: Baskets,
    anchor_sums: Table,
    items: Table,
    sizes: Sizes,
    ancestors: Table | None,
    limit: int,
    tuning: Tuning,
) -> Table:
    return engine.create(
        "level_2",
        f"{_STEPS}/pairs",
        anchor_sums=anchor_sums,
        packing=baskets.packing,
        items=items,
        tail_counts=count_tail_pairs(engine, baskets, sizes, tuning),
        min_count=baskets.extent.min_count,
        ancestors=ancestors,
        limit=limit,
    )


def count_tail_pairs(
    engine: Engine, baskets: Baskets, sizes: Sizes, tuning: Tuning, floors: Floors | None = None
) -> Table | None:
    """A view of (anchor, partner, count) that may lack the pairs that fall short.

    With the `floors` of weighed baskets, it has `weight` too, and each pair both ways round.
    """
    if not sizes.tail_pairs:
        return None
    sieve, is_weighed = sift(engine, baskets, sizes, tuning, floors), bool(floors)
    if sieve and sieve.is_exact:
        return engine.view("tail_counts", f"{_STEPS}/exact_cells", sieve=sieve, is_weighed=is_weighed)
    if sieve:
        pairs = engine.view(
            "sifted_pairs",
            f"{_STEPS}/sifted_pairs",
            tail_pairs=baskets.tail_pairs(engine, sieve.busy_cells, sieve.width, both_ways=is_weighed),
            busy_cells=sieve.busy_cells,
            is_weighed=is_weighed,
        )
    else:
        pairs = baskets.tail_pairs(engine)
    # Offers rank these counts next, and the two steps should not share the memory.
    counts = (engine.create if is_weighed else engine.view)(
        "tail_counts", f"{_STEPS}/tail_counts", pairs=pairs, is_weighed=is_weighed, min_count=baskets.extent.min_count
    )
    return engine.view("both_ways", f"{_STEPS}/both_ways", counts=counts) if is_weighed and not sieve else counts


def count_pairs_of(engine: Engine, weighed: Baskets, anchors: Table) -> Table:
    """The same for a few anchors, with all their partners."""
    pairs = weighed.tail_pairs(engine, anchors, both_ways=True)
    return engine.view("tail_counts", f"{_STEPS}/tail_counts", pairs=pairs, is_weighed=True, min_count=1)
