"""The covering algorithm: find a rule, remove the rows that it covers, and repeat."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from sqlrules.classification.examples import Examples, Scope
from sqlrules.classification.searches import Search
from sqlrules.classification.selectors import Rule
from sqlrules.classification.task import Found, Task, information

_REJECTIONS = 3
SMALL_TABLE = 100
_SMOOTHING_ROWS = 8
_LEAST_INFORMATION = 0.5
_LEAST_SURPLUS = 0.1
_LENGTH_PENALTY = 0.05


@dataclass(frozen=True)
class Learner:
    """What stays the same while one list is learnt."""

    examples: Examples
    search: Search
    max_conditions: float
    salt: int
    thrift: float = 1
    """Scales what a test must earn to be kept."""

    @property
    def bits_per_test(self) -> float:
        """What it takes to name one test among all that there are. A tiny table cannot be asked to repay it."""
        tests = sum(max(2, 2 * len(each.cuts) if each.ordered else len(each.values)) for each in self.examples.columns)
        return math.log2(tests) * self.thrift * min(1, self.examples.classes.rows / SMALL_TABLE)


def cover(learner: Learner, label: int, position: int, least_precision: float = 0.5) -> Iterator[Rule]:
    """Rules for one class on the rows that are still uncovered, to go at `position` in the list and after it."""
    bits = learner.bits_per_test
    positives = negatives = 0
    weight = share = 0.0

    def m_estimate(p: int, n: int, price: float) -> float:
        return (p - _LENGTH_PENALTY * bits * price + weight * share) / (p + n + weight)

    def pays(found: Found) -> bool:
        rule, p, n, _ = found
        surplus = (p - least_precision * (p + n)) / least_precision
        significant = (
            p > share * (p + n) and information(p, n, positives, negatives) > _LEAST_INFORMATION * bits * rule.price
        )
        return surplus > _LEAST_SURPLUS * bits * rule.price and significant

    task = Task(learner.examples, Scope(label), m_estimate, learner.max_conditions, salt=learner.salt)
    proposals = learner.search(task)
    while len(task.scope.set_aside) < _REJECTIONS:
        positives, negatives, _ = task.histogram(task.empty_rule)
        if not positives or not negatives:
            return
        # A fixed weight would let a large noisy table crumble into tiny pure pockets.
        weight, share = (
            _SMOOTHING_ROWS * min(1, learner.examples.classes.rows / SMALL_TABLE) + 0.01 * positives,
            positives / (positives + negatives),
        )
        found = next(proposals, None)
        if found is None:
            return
        if pays(found):
            learner.examples.cover(found.rule, position)
            position += 1
            yield found.rule
        else:
            task.scope = task.scope._replace(set_aside=(*task.scope.set_aside, found.rule))
