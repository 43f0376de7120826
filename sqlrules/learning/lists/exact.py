"""The textbook result: every class covered, by rules that make no error and have no test to spare."""

from sqlrules.errors import LimitError
from sqlrules.learning.histogram.examples import Scope
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.lists.covering import Learner
from sqlrules.learning.searches.task import WORTHLESS, Task


def exact_rules(learner: Learner, positive: int | None) -> list[Rule]:
    """Rules of different classes never overlap on the examples, so each class is covered on its own."""
    rules: list[Rule] = []
    for label in range(learner.examples.labels) if positive is None else [positive]:
        rules += _needed(learner, _cover_class(learner, label, learner.tuning.most_exact_rules - len(rules)))
    return rules


def _generality(p: float, n: float, price: float) -> float:
    return WORTHLESS if n else p + 1 / (1 + price)


def _cover_class(learner: Learner, label: int, room: int) -> list[Rule]:
    examples, recent = learner.examples, learner.tuning.recent_rules
    examples.apply([])
    task = Task(examples, Scope(label), _generality, exact=True, salt=learner.salt)
    left, negatives, _ = task.histogram(task.empty_rule)
    rules: list[Rule] = []
    sizes: list[float] = []
    for proposed in learner.search(task) if negatives else ():
        rule, positives, _, _ = task.improved(proposed.rule, widen=True)
        examples.cover(rule)
        rules.append(rule)
        sizes.append(positives)
        left -= positives
        # Later rules cover fewer rows than earlier ones, so a list that will be too long shows early.
        if len(rules) >= recent and len(rules) + left / max(sizes[-recent:]) > room:
            raise LimitError(
                f"--exact would need more than {learner.tuning.most_exact_rules:,} rules for this table. "
                "Leave it out: the default is made for noisy data."
            )
    return rules


def _needed(learner: Learner, rules: list[Rule]) -> list[Rule]:
    """Without the rules whose rows the others cover anyway."""
    if len(rules) < 2:
        return rules
    examples, label = learner.examples, rules[0].label
    examples.overrule(Rule(label=-1))
    kept = []
    for position, rule in reversed(list(enumerate(rules))):
        if examples.histogram(Scope(label, position, decisive=True), rule).positives:
            examples.overrule(rule)
            kept.append(rule)
    return kept[::-1]
