"""Rules for one class, the most precise first, so that rows can be ranked by its chance."""

from sqlrules.classification.covering import Learner, cover
from sqlrules.classification.refit import refit, shortened
from sqlrules.classification.selectors import Rule

_MOST_SORTS = 10


def ranked_rules(learner: Learner, label: int, most: int | None) -> list[Rule]:
    """First the rules that are right more often than not, then any that beat the class's share of all rows."""
    examples = learner.examples
    other = 1 if label == 0 else 0
    draft = refit(learner, list(cover(learner, label, 0)), [label], other)
    rules = shortened(draft, most, other).rules if most else draft.rules
    share = examples.classes.counts[label] / examples.classes.rows
    weaker = cover(learner, label, len(rules), least_precision=min(share, 0.5))
    while len(rules) != most and (rule := next(weaker, None)):
        rules.append(rule)
    return _by_precision(learner, rules)


def _by_precision(learner: Learner, rules: list[Rule]) -> list[Rule]:
    """A rule's precision depends on the rules before it, so sort until the order holds."""
    while True:
        for _ in range(_MOST_SORTS):
            counts = learner.examples.apply(rules)
            precision = {
                rule: rows[rule.label] / sum(rows)
                for rule, rows in zip(rules, counts, strict=False)
                if rows[rule.label]
            }
            before, rules = rules, sorted(precision, key=lambda rule: -precision[rule])
            if rules == before:
                return rules
        # Two rules that each spoil the other's precision have no right order: the weaker goes.
        rules.remove(next(old for old, new in zip(before, [*rules, None], strict=False) if old != new and old in rules))
