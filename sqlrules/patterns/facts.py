"""What a run of `mine` learns about its baskets on the way, for the summary to tell."""

from typing import Any

from sqlrules.engine.base import Row
from sqlrules.patterns.coding.baskets import gather
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.itemsets.lattice import Lattice
from sqlrules.patterns.itemsets.search import Levels
from sqlrules.patterns.tuning import Tuning

_FEW_BASKETS = 0.01
_HUGE_BASKET = 20


def facts_of(census: Census, levels: Levels, lattice: Lattice, has_values: bool, tuning: Tuning) -> dict[str, Any]:
    facts: dict[str, Any] = {
        **census.recipe.as_facts(),
        "is_labelled": census.labels is not None,
        "longest_itemset": sum(count > 0 for count in lattice.sizes),
    }
    if census.has_order:
        facts["has_order"] = True
    if has_values:
        missing, lines = census.engine.fetch_one("patterns/coding/missing_values", lines=census.lines)
        if missing:
            facts["missing_values"] = {"lines": missing, "of": lines}
    if levels.tied_items:
        facts["tied_items"] = levels.tied_items
    if huge := _huge_baskets(levels.basket_sizes):
        facts["huge_baskets"] = huge
    if census.counts["distinct_items"] and not levels.tables[0].rows:
        facts["top_item"] = _top_item(census, tuning)
    return facts


def _top_item(census: Census, tuning: Tuning) -> Row:
    """The count of the commonest item and the baskets of its segment, when no item was frequent."""
    engine, codes = census.engine, census.code_items(even_rare=True)
    counts = gather(census, codes, tuning).trimmed(codes).anchor_sums(engine, with_pairs=False)
    return engine.fetch_one("patterns/coding/top_count", anchor_sums=counts, codes=codes, segments=census.segments)


def _huge_baskets(sizes: dict[int, int]) -> dict[str, Any] | None:
    """The largest baskets, if at most one in a hundred makes most of the pairs."""
    all_pairs = sum(count * size * (size - 1) for size, count in sizes.items())
    allowed, baskets, pairs = _FEW_BASKETS * sum(sizes.values()), 0, 0
    for size, count in sorted(sizes.items(), reverse=True):
        baskets, pairs = baskets + count, pairs + count * size * (size - 1)
        if baskets > max(allowed, 1) or size < _HUGE_BASKET:
            break
        if pairs > all_pairs / 2 and baskets < sum(sizes.values()) / 2:
            return {"baskets": baskets, "size": size, "share": pairs / all_pairs}
    return None
