"""Risk tiers: a list whose rules part the rows by the chance of one class, high or low.

The list starts as its default rule alone. In each round, the tier that gains most from it is split: a new rule with
the same tests, and some more, goes just in front of it. No other tier's rows change.
"""

import math

from sqlrules.learning.histogram.examples import UNCOVERED, Examples, Scope
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.method import Limits, Method
from sqlrules.learning.searches.contrast import Contrast, Criterion
from sqlrules.learning.searches.task import Found


def risk_tiers(examples: Examples, positive: int, method: Method, limits: Limits) -> list[Rule]:
    """`limits` are in rows of evidence."""
    tuning, default = examples.tuning, Rule(positive)
    rules: list[Rule] = []
    splits: dict[Rule, Found | None] = {}
    with examples.balanced_sample(positive):
        positives, negatives, _ = examples.histogram(Scope(positive), default)
        share = positives / (positives + negatives)
        least_worth = tuning.least_share_gained * -_likelihood(positives, negatives)
        while len(rules) < (method.max_rules or tuning.most_tiers):
            examples.apply(rules)
            for position, tier in [*enumerate(rules), (UNCOVERED, default)]:
                if tier not in splits:
                    criterion = _Split(examples, Scope(positive, position, decided_there=True), limits, share)
                    most = method.max_conditions or tuning.conditions_per_tier
                    splits[tier] = Contrast(examples, criterion, tier, most).best(tuning.contrast_width)
            worths = {tier: found.worth for tier, found in splits.items() if found and found.worth > least_worth}
            if not worths:
                break
            tier = max(worths, key=worths.__getitem__)
            if found := splits.pop(tier):
                rules.insert([*rules, default].index(tier), found.rule)
    return rules


class _Split(Criterion):
    """Judges a part of one tier's rows by the likelihood gained when it gets a share of its own."""

    def __init__(self, examples: Examples, scope: Scope, limits: Limits, overall_share: float) -> None:
        self.scope = scope
        self.margin = examples.tuning.nats_of_margin_for_tiers
        self._limits = limits
        self._overall_share = overall_share
        self._positives, self._negatives, _ = examples.histogram(scope, Rule(scope.label))
        self._unsplit = _likelihood(self._positives, self._negatives)
        self._one_in = examples.one_in[scope.label], examples.one_in[scope.label - 1]

    def gain(self, p: float, n: float) -> float:
        if p * self._one_in[0] + n * self._one_in[1] < self._limits.rows:
            return -math.inf
        return _likelihood(p, n) + _likelihood(self._positives - p, self._negatives - n) - self._unsplit

    def is_high(self, p: float, n: float) -> bool:
        return p * self._negatives > n * self._positives

    def allows(self, p: float, n: float) -> bool:
        """What is left of the tier must meet the limits too, unless it is the default."""
        is_default = self.scope.start == UNCOVERED
        return self._meets_limits(p, n) and (is_default or self._meets_limits(self._positives - p, self._negatives - n))

    def _meets_limits(self, p: float, n: float) -> bool:
        rows = p * self._one_in[0], n * self._one_in[1]
        return self._limits.allow(*(rows if p > self._overall_share * (p + n) else rows[::-1]))


def _likelihood(p: float, n: float) -> float:
    return (p * math.log(p / (p + n)) if p else 0) + (n * math.log(n / (p + n)) if n else 0)
