"""Which baskets hold these itemsets? Scores, recommendations, values and recounts all rest on this step."""

from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.baskets import CodedSource
from sqlrules.patterns.coding.projection import Slots, project_on_anchors


def match(coded: CodedSource, members: Table, keyed: bool) -> Table:
    """A view of (itemset, weight), with `basket` if keyed. `members` has a row (itemset, code) for each item."""
    engine = coded.engine
    coded.engine.stage("Matching baskets")
    needed = engine.create("needed_items", "patterns/matching/needed", codes=coded.codes, members=members)
    baskets = coded.trimmed(needed, keyed=keyed)
    anchored = engine.create("anchored", "patterns/matching/anchored", members=members, codes=needed)
    slots = Slots.of(engine, engine.view("member_pairs", "patterns/matching/pairs", anchored=anchored))
    masks = engine.create("masks", "patterns/matching/masks", anchored=anchored, slots=slots.table, words=slots.words)
    classes = engine.create("anchors", "patterns/matching/classes", masks=masks, words=slots.words)
    projected = project_on_anchors(engine, baskets, slots, classes, fewest_bits=0)
    baskets.drop(engine)
    return engine.view(
        "matches",
        "patterns/matching/matches",
        projected=projected,
        masks=masks,
        words=slots.words,
        carried=baskets.carried,
    )


def count_matches(coded: CodedSource, members: Table) -> Table:
    """(itemset, count), for the itemsets that any basket holds."""
    return coded.engine.create("match_counts", "patterns/matching/counts", matches=match(coded, members, False))
