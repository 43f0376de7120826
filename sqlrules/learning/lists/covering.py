"""The covering algorithm: find a rule, remove the rows that it covers, and repeat."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from sqlrules.learning.histogram.examples import Examples, Histogram, Scope
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.method import Limits
from sqlrules.learning.searches.registry import Search
from sqlrules.learning.searches.task import WORTHLESS, Found, Task, Worth, information
from sqlrules.learning.tuning import Tuning


@dataclass(frozen=True)
class Learner:
    """What stays the same while one list is learnt."""

    examples: Examples
    search: Search
    max_conditions: float = math.inf
    salt: int = 0
    """Breaks ties between seed rows."""
    width: int = 1
    """How many rules `specialize` follows at once."""
    cost_scale: float = 1
    """Under 1, a test has to earn less than usual to be kept."""
    limits: Limits = Limits()

    def allows(self, p: float, n: float) -> bool:
        """Whether a rule that decides these examples is within the limits."""
        one_in = self.examples.one_in[0]
        return self.limits.allow(p * one_in, n * one_in)

    @property
    def tuning(self) -> Tuning:
        return self.examples.tuning

    @cached_property
    def bits_per_test(self) -> float:
        """What it takes to name one test among all that there are."""
        columns = self.examples.columns
        return math.log2(sum(max(2, 2 * len(each.cuts) if each.ordered else len(each.values)) for each in columns))


def cover(learner: Learner, label: int, earlier: Sequence[Rule]) -> Iterator[Rule]:
    """Rules for one class to follow the earlier ones, found on the rows that those leave uncovered."""
    examples = learner.examples
    examples.apply(earlier)
    task = Task(examples, Scope(label), lambda *_: WORTHLESS, learner.max_conditions, learner.width, salt=learner.salt)
    proposals = learner.search(task)
    while len(task.scope.set_aside) < learner.tuning.most_rejections:
        left = task.histogram(task.empty_rule)
        if not left.positives or not left.negatives:
            return
        task.worth = _m_estimate(learner, left)
        found = next(proposals, None)
        if found is None:
            return
        if _pays(learner, found, left):
            examples.cover(found.rule)
            yield found.rule
        else:
            task.scope = task.scope._replace(set_aside=(*task.scope.set_aside, found.rule))


def _m_estimate(learner: Learner, left: Histogram) -> Worth:
    """A rule's precision, drawn toward the class's share of the rows that are left, and lowered for its length."""
    tuning = learner.tuning
    # The smoothing grows with the table. Otherwise a large noisy one would get many tiny rules that are pure by luck.
    smoothing = tuning.smoothing_rows * learner.cost_scale + tuning.smoothing_share * left.positives
    expected = smoothing * left.positives / (left.positives + left.negatives)
    penalty = tuning.length_penalty * learner.bits_per_test * learner.cost_scale

    def worth(p: float, n: float, price: float) -> float:
        return (p - penalty * price + expected) / (p + n + smoothing)

    if learner.limits == Limits():
        return worth
    return lambda p, n, price: worth(p, n, price) if learner.allows(p, n) else WORTHLESS


def _pays(learner: Learner, found: Found, left: Histogram) -> bool:
    rule, p, n, _ = found
    bits = learner.bits_per_test * learner.cost_scale * rule.price
    return (
        learner.allows(p, n)
        and p * left.negatives > n * left.positives
        and p - n > learner.tuning.least_surplus * bits
        and information(p, n, left.positives, left.negatives) > learner.tuning.least_bits_repaid * bits
    )
