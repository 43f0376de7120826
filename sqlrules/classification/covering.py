"""The covering algorithm: find a rule, remove the rows that it covers, and repeat."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from sqlrules.classification.examples import Examples, Scope
from sqlrules.classification.searches import Search
from sqlrules.classification.selectors import Rule
from sqlrules.classification.task import Found, Task, information

TINY_TABLE = 100
_REJECTIONS = 3
_SMOOTHING_ROWS, _SMOOTHING_SHARE = 8, 0.01
# Parts of a rule's cost in bits. They are lenient, because the refit prunes the list afterwards.
_LENGTH_PENALTY, _LEAST_SURPLUS, _LEAST_INFORMATION = 0.05, 0.1, 0.5


@dataclass(frozen=True)
class Learner:
    """What stays the same while one list is learnt."""

    examples: Examples
    search: Search
    max_conditions: float = math.inf
    salt: int = 0
    width: int = 1
    thrift: float = 1
    """Scales what a test must earn to be kept."""

    @cached_property
    def bits_per_test(self) -> float:
        """What it takes to name one test among all that there are."""
        columns = self.examples.columns
        return math.log2(sum(max(2, 2 * len(each.cuts) if each.ordered else len(each.values)) for each in columns))


def cover(learner: Learner, label: int, position: int, least_precision: float = 0.5) -> Iterator[Rule]:
    """Rules for one class on the rows that are still uncovered, to go at `position` in the list and after it."""
    bits = learner.bits_per_test * learner.thrift
    positives = negatives = 0
    smoothing = share = 0.0

    def m_estimate(p: int, n: int, price: float) -> float:
        return (p - _LENGTH_PENALTY * bits * price + smoothing * share) / (p + n + smoothing)

    def pays(found: Found) -> bool:
        rule, p, n, _ = found
        return (
            p * negatives > n * positives
            and p / least_precision - (p + n) > _LEAST_SURPLUS * bits * rule.price
            and information(p, n, positives, negatives) > _LEAST_INFORMATION * bits * rule.price
        )

    task = Task(learner.examples, Scope(label), m_estimate, learner.max_conditions, learner.width, salt=learner.salt)
    proposals = learner.search(task)
    while len(task.scope.set_aside) < _REJECTIONS:
        positives, negatives, _ = task.histogram(task.empty_rule)
        if not positives or not negatives:
            return
        share = positives / (positives + negatives)
        # With fixed smoothing, a large noisy table would crumble into tiny pure pockets.
        smoothing = _SMOOTHING_ROWS * learner.thrift + _SMOOTHING_SHARE * positives
        found = next(proposals, None)
        if found is None:
            return
        if pays(found):
            learner.examples.cover(found.rule, position)
            position += 1
            yield found.rule
        else:
            task.scope = task.scope._replace(set_aside=(*task.scope.set_aside, found.rule))
