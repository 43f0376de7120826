"""Counts stored rules again, on other baskets."""

from dataclasses import dataclass

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import CodedSource
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.matching.matches import count_matches
from sqlrules.patterns.matching.stored_items import code_items, code_members

_STEPS = "patterns/matching/score"


@dataclass(frozen=True)
class Scores:
    table: Table
    """A view with the columns of `rules`."""
    rules: int
    meets_any_item: bool


def score_rules(census: Census, stored_rules: Table, stored_items: Table) -> Scores:
    engine, segmented = census.engine, census.segmented
    rules = engine.create("stored_rules", f"{_STEPS}/rules", rules=stored_rules)
    sides = engine.create("sides", f"{_STEPS}/sides", rules=rules)
    coded = CodedSource(census, census.codes())
    members = code_members(coded, code_items(coded, stored_items), sides)
    with engine.joins_as_written():
        counts = count_matches(coded, members)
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
