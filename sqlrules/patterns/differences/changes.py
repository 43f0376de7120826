"""Counts every item, and every rule that is frequent on either side, in each segment and in the baseline."""

import math

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import gather
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.matching.matches import count_matches
from sqlrules.patterns.matching.stored_items import code_members
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/differences/changes"
LEAST_LIFT_FACTOR = 1.2
"""A lift has moved only if it surely has by this factor. All lifts move a little with the sizes of the baskets."""


def find_changes(
    census: Census, rules: Table, baseline: int, alpha: float, barred: Table | None, tuning: Tuning = Tuning()
) -> dict[str, Table]:
    """`rules` were mined by segment, and `baseline` is a `segment_id`. Gives the result tables as views."""
    engine, segments = census.engine, census.segments
    # The items and the rules share the risk, and so do the segments.
    shared = {
        "segments": segments,
        "baseline": baseline,
        "log_tests": math.log(2 * (segments.rows - 1)),
        "alpha": alpha,
    }
    engine.stage("Comparing the segments")
    compared = engine.create("compared_rules", f"{_STEPS}/compared", rules=rules, segments=segments, baseline=baseline)
    sides = engine.create("sides", "patterns/matching/score/sides", rules=compared)
    needed = engine.view("needed_sides", f"{_STEPS}/needed", rules=compared, sides=sides, baseline=baseline)
    gathered = gather(census, census.code_items(barred, even_rare=True), tuning)
    baskets = gathered.trimmed(gathered.codes)
    items = engine.create(
        "counted_items", f"{_STEPS}/items", counts=baskets.anchor_sums(engine, with_pairs=False), codes=gathered.codes
    )
    baskets.drop(engine)
    labelled = engine.create("labelled_items", "patterns/labelled", items=items, labels=census.labels)
    with engine.joins_as_written():
        counts = count_matches(gathered, code_members(census, items, needed, is_local=True))
    item_changes = engine.create("item_changes", f"{_STEPS}/item_changes", items=labelled, **shared)
    rule_changes = engine.view(
        "rule_changes_table",
        f"{_STEPS}/rule_changes",
        rules=compared,
        sides=sides,
        counts=counts,
        item_changes=item_changes,
        distinct_items=census.counts["distinct_items"],
        factor=LEAST_LIFT_FACTOR,
        **shared,
    )
    return {
        "item_changes": item_changes,
        "rule_changes": rule_changes,
        "segments": engine.view("segments_table", "patterns/tables/segment_sizes", segments=segments),
    }
