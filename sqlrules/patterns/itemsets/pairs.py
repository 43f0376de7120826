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
) -> tuple[Table, Table | None]:
    """Gives the frequent pairs, and the tail pairs that passed the sieve if they were stored."""
    sieve = sift(engine, baskets, sizes, tuning) if sizes.tail_pairs else None
    occurrences = stored = None
    if sizes.tail_pairs and not sieve:
        occurrences = baskets.tail_pairs(engine)
    elif sieve and not sieve.is_exact:
        # The projection can use these pairs again, but in dense data there are too many to store.
        (passing,) = engine.fetch_one(f"{_STEPS}/total_count", table=sieve.busy_cells)
        make = engine.create if passing < tuning.share_to_store * sizes.tail_pairs else engine.view
        occurrences = make(
            "sifted_pairs",
            f"{_STEPS}/sifted_pairs",
            tail_pairs=baskets.tail_pairs(engine, sieve.busy_cells, sieve.width),
            busy_cells=sieve.busy_cells,
        )
        stored = occurrences if occurrences.rows >= 0 else None
    pairs = engine.create(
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
    return pairs, stored
