"""Cuts baskets down to masks of one anchor's partners. Mining and matching both start from these."""

from dataclasses import dataclass

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Baskets
from sqlrules.patterns.coding.masks import Packing, words_for
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/itemsets/projection"


@dataclass(frozen=True)
class Slots:
    """Each anchor numbers its own partners, so masks stay a word or two wide however many items there are."""

    table: Table
    words: range
    packing: Packing

    @classmethod
    def of(cls, engine: Engine, pairs: Table) -> Slots:
        table = engine.create("slots", f"{_STEPS}/slots", pairs=pairs)
        slots, largest_count = engine.fetch_one(f"{_STEPS}/slot_extent", slots=table)
        return cls(table, words_for(slots or 0), Packing.of(slots or 0, largest_count or 0))


def project_on_anchors(
    engine: Engine,
    name: str,
    baskets: Baskets,
    slots: Slots,
    anchors: Table,
    tuning: Tuning,
    fewest_items: int = 0,
) -> Table:
    """A table of (parent, mask, weight) with these anchors as parents, and only the masks that hold enough items."""
    tail_slots = tail_pairs = None
    if len(slots.words) > 1:
        tail_slots = engine.create(
            "tail_slots", f"{_STEPS}/tail_slots", slots=slots.table, parents=anchors, words=slots.words
        )
        tail_pairs = baskets.tail_pairs(engine, anchors=tail_slots)
    return engine.create(
        name,
        f"{_STEPS}/project_anchors",
        baskets=baskets,
        tail_pairs=tail_pairs,
        tail_slots=tail_slots,
        parents=anchors,
        words=slots.words,
        per_basket=baskets.per_basket,
        fewest_items=fewest_items,
        is_sorted=baskets.rows.rows > tuning.rows_to_sort,
    )


def project_further(
    engine: Engine,
    name: str,
    projected: Table,
    earlier_candidates: Table,
    candidates: Table,
    words: range,
    tuning: Tuning,
) -> Table:
    """Narrow the rows of the candidates' grandparents to those of their parents, and release what was read."""
    further = engine.create(
        name,
        f"{_STEPS}/project",
        projected=projected,
        earlier_candidates=earlier_candidates,
        candidates=candidates,
        words=words,
        per_basket=False,
        fewest_items=2,
        is_sorted=projected.rows > max(tuning.rows_to_sort, tuning.rows_to_sort_per_itemset * earlier_candidates.rows),
    )
    engine.release(projected, earlier_candidates)
    return further
