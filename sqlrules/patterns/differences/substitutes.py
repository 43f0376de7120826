"""Finds the pairs of items that meet less often than their sales and the baskets' sizes predict.

Among baskets of one size, items compete for the places, so even unrelated ones meet a little less often than their
shares multiplied. The allowance is from Hájek, "Asymptotic theory of rejective sampling" (1964).
"""

import math
from dataclasses import replace

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Baskets, Gathered, gather
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.itemsets.pairs import count_tail_pairs
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/differences/substitutes"
MARGIN = 0.95
"""A pair is tested against this share of what is expected, since the allowance is not exact."""


def find_substitutes(census: Census, alpha: float, barred: Table | None, tuning: Tuning = Tuning()) -> dict[str, Table]:
    """With the census' ancestors, only items of one group are paired. Gives the result tables as views."""
    engine, ancestors = census.engine, census.ancestors
    if ancestors:
        barred = engine.create("barred", f"{_STEPS}/barred", ancestors=ancestors, barred=barred)
    gathered = gather(census, census.code_items(barred, even_rare=True), tuning)
    engine.stage("Counting items by the size of their baskets")
    baskets = gathered.trimmed(gathered.codes)
    shares = engine.create("size_shares", f"{_STEPS}/size_shares", baskets=baskets, codes=gathered.codes)
    baskets.drop(engine)
    items = engine.create("reaches", f"{_STEPS}/reaches", shares=shares, codes=gathered.codes)
    [pairs] = engine.fetch_one(f"{_STEPS}/pair_count", items=items, ancestors=ancestors)
    log_tests = math.log(max(pairs or 0, 1))
    # A pair that is expected less often than this may never meet, and still prove nothing.
    least = (log_tests - math.log(alpha)) / MARGIN

    engine.stage("Counting pairs")
    all_baskets, tail_baskets = (_trimmed(gathered, items, least, among_tails) for among_tails in (False, True))
    tail_baskets = replace(tail_baskets, extent=replace(tail_baskets.extent, min_count=1))
    shared = {"log_tests": log_tests, "alpha": alpha, "margin": MARGIN}
    suspects = engine.create(
        "suspects",
        f"{_STEPS}/suspects",
        items=items,
        sums=all_baskets.anchor_sums(engine, with_pairs=True),
        packing=all_baskets.packing,
        tail_counts=count_tail_pairs(engine, tail_baskets, tail_baskets.sizes(engine), tuning),
        ancestors=ancestors,
        least=least,
        **shared,
    )
    labelled = engine.create("labelled_items", "patterns/labelled", items=items, labels=census.labels)
    shared_by_tables = {"items": labelled, "segments": census.segments, "segmented": census.segmented}
    tables = {
        "substitutes": engine.view(
            "substitutes_table", f"{_STEPS}/substitutes", suspects=suspects, shares=shares, **shared_by_tables, **shared
        ),
        "items": engine.view("items_table", f"{_STEPS}/items", **shared_by_tables),
    }
    if census.segmented:
        tables["segments"] = engine.view("segments_table", "patterns/tables/segment_sizes", segments=census.segments)
    return tables


def _trimmed(gathered: Gathered, items: Table, least: float, among_tails: bool) -> Baskets:
    """The baskets, without the items that are too rare to prove anything with any item, or with any tail item."""
    values = {"codes": gathered.codes, "items": items, "least": least, "among_tails": among_tails}
    return gathered.trimmed(gathered.engine.create("telling_items", f"{_STEPS}/telling", **values))
