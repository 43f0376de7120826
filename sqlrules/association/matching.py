"""Which baskets hold these itemsets? Scores, recommendations, values and recounts all rest on this step."""

from sqlrules.association.baskets import CodedSource
from sqlrules.association.projection import Slots, project_on_anchors
from sqlrules.engine.quoting import Table


def match(coded: CodedSource, members: Table, keyed: bool) -> Table:
    """A view of (itemset, weight), with `basket` if keyed. `members` has a row (itemset, code) for each item."""
    engine = coded.run.engine
    coded.run.stage("Matching baskets")
    needed = engine.create("needed_items", "association/matching/needed", codes=coded.codes, members=members)
    baskets = coded.trimmed(needed, keyed=keyed)
    anchored = engine.create("anchored", "association/matching/anchored", members=members, codes=needed)
    slots = Slots.of(engine, engine.view("member_pairs", "association/matching/pairs", anchored=anchored))
    masks = engine.create(
        "masks", "association/matching/masks", anchored=anchored, slots=slots.table, words=slots.words
    )
    classes = engine.create("anchors", "association/matching/classes", masks=masks, words=slots.words)
    projected = project_on_anchors(engine, baskets, slots, classes, fewest_bits=0)
    baskets.drop(engine)
    return engine.view(
        "matches",
        "association/matching/matches",
        projected=projected,
        masks=masks,
        words=slots.words,
        carried=baskets.carried,
    )


def count_matches(coded: CodedSource, members: Table) -> Table:
    """(itemset, count), for the itemsets that any basket holds."""
    return coded.run.engine.create("match_counts", "association/matching/counts", matches=match(coded, members, False))
