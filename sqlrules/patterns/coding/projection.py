"""Cuts baskets down to masks of one anchor's partners. Mining and matching both start from these."""

from dataclasses import dataclass

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Baskets
from sqlrules.patterns.coding.masks import Packing, words_for

LARGE = 10_000
"""From this many rows on, a projection is worth sorting."""


@dataclass(frozen=True)
class Slots:
    """Each anchor numbers its own partners, so masks stay a word or two wide however many items there are."""

    table: Table
    words: range
    packing: Packing

    @classmethod
    def of(cls, engine: Engine, pairs: Table) -> "Slots":
        table = engine.create("slots", "patterns/itemsets/slots", pairs=pairs)
        slots, largest_count = engine.fetch_one("patterns/itemsets/slot_extent", slots=table)
        return cls(table, words_for(slots or 0), Packing.of(slots or 0, largest_count or 0))


def project_on_anchors(
    engine: Engine, baskets: Baskets, slots: Slots, classes: Table, fewest_bits: int, tail_pairs: Table | None = None
) -> Table:
    """Rows of (class, mask, weight) for the anchors in `classes`, without the masks that have too few bits."""
    tail_slots = None
    if len(slots.words) > 1:
        tail_slots = engine.create(
            "tail_slots", "patterns/itemsets/tail_slots", slots=slots.table, classes=classes, words=slots.words
        )
        tail_pairs = tail_pairs or baskets.tail_pairs(engine, anchors=tail_slots)
    return engine.create(
        "projected",
        "patterns/itemsets/project_anchors",
        baskets=baskets,
        tail_pairs=tail_pairs,
        tail_slots=tail_slots,
        classes=classes,
        words=slots.words,
        carried=baskets.carried,
        fewest_bits=fewest_bits,
        is_large=baskets.rows.rows > LARGE,
    )


def project_further(
    engine: Engine, projected: Table, earlier_candidates: Table, candidates: Table, words: range
) -> Table:
    """From the rows of each grandparent of the candidates to those of each parent. Releases what it read."""
    further = engine.create(
        "projected",
        "patterns/itemsets/project",
        projected=projected,
        earlier_candidates=earlier_candidates,
        candidates=candidates,
        words=words,
        carried=[],
        fewest_bits=2,
        is_large=projected.rows > max(LARGE, 3 * earlier_candidates.rows),
    )
    engine.release(projected, earlier_candidates)
    return further
