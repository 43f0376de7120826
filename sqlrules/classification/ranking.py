"""Rules for one class, the most precise first, so that rows can be ranked by its chance."""

from itertools import count, pairwise

from sqlrules.classification.covering import Learner, cover
from sqlrules.classification.examples import Examples
from sqlrules.classification.refit import Draft
from sqlrules.classification.selectors import Rule

_PATIENT_SORTS = 5


def ranked_rules(learner: Learner, label: int, most: int | None) -> list[Rule]:
    """First the rules that are right more often than not, then any that beat the class's share of all rows."""
    examples = learner.examples
    rest = 1 if label == 0 else 0
    with examples.against_the_rest(label, rest):
        draft = Draft(learner, list(cover(learner, label, 0)), fixed_default=rest)
        rules = draft.refitted().completed([label]).shortened(most).rules
        share = examples.classes.counts[label] / examples.classes.rows
        weaker = cover(learner, label, len(rules), least_precision=min(share, 0.5))
        while len(rules) != most and (rule := next(weaker, None)):
            rules.append(rule)
        return _by_precision(examples, rules)


def _by_precision(examples: Examples, rules: list[Rule]) -> list[Rule]:
    """A rule's precision depends on the rules before it, so sort until the order holds."""
    for sorts in count(1):
        counts = zip(rules, examples.apply(rules), strict=False)
        precision = {rule: rows[rule.label] / sum(rows) for rule, rows in counts if rows[rule.label]}
        misplaced = [earlier for earlier, later in pairwise(precision) if precision[earlier] < precision[later]]
        if not misplaced and len(precision) == len(rules):
            break
        if misplaced and sorts > _PATIENT_SORTS:
            # Two rules that each improve when they follow the other have no right order.
            del precision[misplaced[0]]
        rules = sorted(precision, key=lambda rule: -precision[rule])
    return rules
