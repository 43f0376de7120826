"""The covering algorithm: find a rule, remove the rows that it covers, and repeat."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlrules.learning.histogram.examples import Examples, Histogram, Scope
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.searches.registry import Search
from sqlrules.learning.searches.task import WORTHLESS, Found, Task, Worth, information
from sqlrules.learning.tuning import Tuning


class Bar(NamedTuple):
    """What a rule must reach to be kept."""

    precision: float
    information: float
    """The bits that it saves, as a part of those that it costs."""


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

    @property
    def tuning(self) -> Tuning:
        return self.examples.tuning

    @cached_property
    def bits_per_test(self) -> float:
        """What it takes to name one test among all that there are."""
        columns = self.examples.columns
        return math.log2(sum(max(2, 2 * len(each.cuts) if each.ordered else len(each.values)) for each in columns))


def cover(learner: Learner, label: int, earlier: Sequence[Rule], bar: Bar | None = None) -> Iterator[Rule]:
    """Rules for one class to follow the earlier ones, found on the rows that those leave uncovered."""
    examples = learner.examples
    bar = bar or Bar(precision=0.5, information=learner.tuning.least_bits_repaid)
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
        if _pays(learner, found, left, bar):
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
    return lambda p, n, price: (p - penalty * price + expected) / (p + n + smoothing)


def _pays(learner: Learner, found: Found, left: Histogram, bar: Bar) -> bool:
    rule, p, n, _ = found
    bits = learner.bits_per_test * learner.cost_scale * rule.price
    return (
        p * left.negatives > n * left.positives
        and p / bar.precision - (p + n) > learner.tuning.least_surplus * bits
        and information(p, n, left.positives, left.negatives) > bar.information * bits
    )
