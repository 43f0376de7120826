"""Counts stored rules again, on other baskets."""

from dataclasses import dataclass

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import gather
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.matching.matches import count_matches
from sqlrules.patterns.matching.stored_items import code_members, stored_item_codes
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/matching/score"


@dataclass(frozen=True)
class Scores:
    table: Table
    """A view with the columns of `rules`."""
    rules: int
    meets_any_item: bool


def score_rules(census: Census, stored_rules: Table, stored_items: Table, tuning: Tuning = Tuning()) -> Scores:
    engine, segmented = census.engine, census.segmented
    rules = engine.create("stored_rules", f"{_STEPS}/rules", rules=stored_rules)
    sides = engine.create("sides", f"{_STEPS}/sides", rules=rules)
    gathered = gather(census, census.code_items(), tuning)
    members = code_members(census, stored_item_codes(census, gathered.codes, stored_items), sides)
    with engine.joins_as_written():
        counts = count_matches(gathered, members)
    recounted = engine.view(
        "recounted",
        f"{_STEPS}/recounted",
        rules=rules,
        sides=sides,
        segments=census.segments,
        counts=counts,
        segmented=segmented,
    )
    table = engine.view("scores", "patterns/tables/rules", rules=recounted, segmented=segmented, extras=[])
    return Scores(table, rules.rows, bool(members.rows))
