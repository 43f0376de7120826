"""Prunes and refits a whole list, so that every test in it repays its cost in training errors."""

import math
from collections.abc import Iterator, Sequence
from functools import cache

from sqlrules.classification.covering import Learner
from sqlrules.classification.examples import UNCOVERED, Scope
from sqlrules.classification.searches.beam import specialize
from sqlrules.classification.selectors import Rule
from sqlrules.classification.task import Found, Task

# The trade between a short list and a close fit.
_COST_FACTOR = 1.25
# An error must also name its true class. Mistakes favour a few classes, so that takes only this part of the bits.
_NAMING_SHARE = 0.3
# However clean the table, a test that puts only one row right is no pattern.
_LEAST_ERRORS_PER_TEST = 1.01
_STEPS_PER_RULE = 3


class Draft:
    """A list of rules with its counts. Making one notes the rules on the examples, so only the latest can be refitted.

    Lists are compared by description length: the bits that it takes to write down the rules, and then their errors.
    """

    def __init__(self, learner: Learner, rules: Sequence[Rule], fixed_default: int | None = None) -> None:
        self.learner = learner
        self.rules = list(rules)
        self._fixed_default = fixed_default
        counts = learner.examples.apply(rules)
        self._uncovered = counts[-1]
        self._default = majority(self._uncovered) if fixed_default is None else fixed_default

        labels = [*(rule.label for rule in rules), self._default]
        rows = sum(map(sum, counts))
        errors = rows - sum(by_class[label] for by_class, label in zip(counts, labels, strict=True))
        rate = (errors + 1) / (rows + 2)
        naming = _NAMING_SHARE * math.log2(max(1, sum(map(any, zip(*counts, strict=True))) - 1))
        # The noisier the table, the less one more error costs, and so the more errors a test must save.
        bits_per_error = max(1, math.log2((1 - rate) / rate)) + naming
        least = _LEAST_ERRORS_PER_TEST * learner.thrift
        self._errors_to_save = cache(lambda price: max(_rule_bits(learner, price) / bits_per_error, least * price))
        entropy = -rate * math.log2(rate) - (1 - rate) * math.log2(1 - rate)
        self.length = rows * entropy + errors * naming + sum(_rule_bits(learner, rule.price) for rule in rules)

    def refitted(self, extend: Sequence[int] = ()) -> "Draft":
        """Each rule changed or dropped as pays best, and new ones added for the classes in `extend`."""
        return self._with([found.rule for found in self._pass_backwards(extend)])

    def completed(self, labels: Sequence[int]) -> "Draft":
        """Add rules where they pay, and fit the others to them."""
        extended = self.refitted(labels)
        return extended if extended is self else extended.refitted()

    def shortened(self, most: int | None) -> "Draft":
        """Drop the rules that earn least, a few at a time, and let the others grow into their place."""
        draft = self
        while most and len(draft.rules) > most:
            found = draft._pass_backwards()
            weakest = sorted(found, key=lambda each: each.worth)[: math.ceil(max(0, len(found) - most) / 3)]
            draft = draft._with([each.rule for each in found if each not in weakest])
        return draft if draft is self else draft.refitted()

    def _with(self, rules: list[Rule]) -> "Draft":
        return self if rules == self.rules else Draft(self.learner, rules, self._fixed_default)

    def _pass_backwards(self, extend: Sequence[int] = ()) -> list[Found]:
        """Go from the default rule to the first, fitting each to the rows whose fate it decides.

        New rules go just before the default or, as exceptions, in front.
        """
        examples = self.learner.examples
        examples.overrule(Rule(self._default))
        missed = [label for label in extend if label != self._default and self._uncovered[label]]
        backwards = list(self._additions(missed, UNCOVERED))
        for position, rule in reversed(list(enumerate(self.rules))):
            found = self._task(rule.label, position).improved(rule, _STEPS_PER_RULE)
            if found.worth > 0 and found.rule.selectors:
                examples.overrule(found.rule)
                backwards.append(found)
        backwards += self._additions(extend, 0)
        return backwards[::-1]

    def _additions(self, labels: Sequence[int], position: int) -> Iterator[Found]:
        for label in labels:
            for found in specialize(self._task(label, position)):
                self.learner.examples.overrule(found.rule)
                yield found

    def _task(self, label: int, position: int) -> Task:
        return Task(
            self.learner.examples,
            Scope(label, position, decisive=True),
            lambda p, n, price: p - n - self._errors_to_save(price),
            self.learner.max_conditions,
            self.learner.width,
            least_worth=0,
        )


def majority(counts: Sequence[int]) -> int:
    """The commonest label. A tie, or no rows at all, goes to the class that is commonest overall."""
    return counts.index(max(counts))


def _rule_bits(learner: Learner, price: float) -> float:
    """The order of a rule's tests says nothing, which makes one long rule cheaper than several short ones."""
    named = learner.bits_per_test * price
    order = math.lgamma(price + 1) / math.log(2)
    return _COST_FACTOR * learner.thrift * (named - min(order, named / 2))
