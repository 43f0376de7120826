"""Which baskets hold these itemsets? Scores, recommendations, values and recounts all rest on this step."""

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import Gathered
from sqlrules.patterns.coding.projection import Slots, project_on_anchors

_STEPS = "patterns/matching"


def match(gathered: Gathered, members: Table, per_basket: bool = False) -> Table:
    """A view of (itemset, weight), with `basket` if `per_basket`. `members` has a row (itemset, code) for each item."""
    engine = gathered.engine
    engine.stage("Matching baskets")
    with engine.job("match"):
        needed = engine.create("items", f"{_STEPS}/needed", codes=gathered.codes, members=members)
        baskets = gathered.trimmed(needed, per_basket=per_basket)
        anchored = engine.create("members", f"{_STEPS}/anchored", members=members, codes=needed)
        slots = Slots.of(engine, engine.view("pairs", f"{_STEPS}/pairs", anchored=anchored))
        masks = engine.create("masks", f"{_STEPS}/masks", anchored=anchored, slots=slots.table, words=slots.words)
        anchors = engine.create("anchors", f"{_STEPS}/anchors", masks=masks, words=slots.words)
        projected = project_on_anchors(engine, "projected", baskets, slots, anchors, gathered.tuning)
    baskets.drop(engine)
    return engine.view(
        "matches", f"{_STEPS}/matches", projected=projected, masks=masks, words=slots.words, per_basket=per_basket
    )


def count_matches(gathered: Gathered, members: Table) -> Table:
    """A table of (itemset, count), for the itemsets that any basket holds."""
    return gathered.engine.create("match_counts", f"{_STEPS}/counts", matches=match(gathered, members))
