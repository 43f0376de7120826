"""Level 2. Pairs with a head item are counted from masks; pairs of tail items, the costly ones, from lists."""

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Baskets, Sizes
from sqlrules.patterns.itemsets.sieve import sift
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
    sieve = sift(engine, baskets, sizes, tuning) if sizes.tail_pairs else None
    occurrences = None
    if sizes.tail_pairs and not sieve:
        occurrences = baskets.tail_pairs(engine)
    elif sieve and not sieve.is_exact:
        occurrences = engine.view(
            "sifted_pairs",
            f"{_STEPS}/sifted_pairs",
            tail_pairs=baskets.tail_pairs(engine, sieve.busy_cells, sieve.width),
            busy_cells=sieve.busy_cells,
        )
    return engine.create(
        "level_2",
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
