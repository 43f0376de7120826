"""Rules for one class, the most precise first, so that rows can be ranked by its chance."""

from itertools import islice, pairwise

from sqlrules.learning.histogram.examples import Examples
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.lists.covering import Bar, Learner, cover
from sqlrules.learning.lists.refit import drafted

_MOST_SORTS = 8


def ranked_rules(learner: Learner, label: int, most: int | None) -> list[Rule]:
    """First the rules that are right more often than not, then any that beat the class's share of all rows."""
    examples = learner.examples
    rest = 1 if label == 0 else 0
    with examples.against_the_rest(label, rest):
        draft = drafted(learner, [label, rest], most, default=rest)
        rules = draft.rules if draft.beats_chance else []
        share = examples.classes.counts[label] / examples.classes.rows
        weaker = cover(learner, label, rules, Bar(precision=min(share, 0.5), information=1))
        return _by_precision(examples, [*rules, *islice(weaker, most - len(rules) if most else None)])


def _by_precision(examples: Examples, rules: list[Rule]) -> list[Rule]:
    """A rule's precision depends on the rules before it, so sort until the order holds.

    Two rules that each improve when they follow the other have no right order. Then the nearest one will do.
    """
    disorder: dict[tuple[Rule, ...], float] = {}
    order = tuple(rules)
    while order not in disorder and len(disorder) < _MOST_SORTS:
        examples.apply(order)
        counts = zip(order, examples.tally(), strict=False)
        precision = {rule: rows[rule.label] / sum(rows) for rule, rows in counts if rows[rule.label]}
        if len(precision) == len(order):
            disorder[order] = sum(max(0, later - earlier) for earlier, later in pairwise(precision.values()))
        order = tuple(sorted(precision, key=lambda rule: -precision[rule]))
    return list(min(disorder, key=disorder.__getitem__))
