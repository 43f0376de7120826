"""Prunes and refits a whole list, so that every test in it repays its price in training errors."""

import math
from collections.abc import Iterator, Sequence

from sqlrules.classification.covering import Learner
from sqlrules.classification.examples import UNCOVERED, Scope
from sqlrules.classification.searches.beam import specialize
from sqlrules.classification.selectors import Rule
from sqlrules.classification.task import Found, Task

_PRICE_FACTOR = 0.9
_STEPS_PER_RULE = 3


class Draft:
    """A list of rules with its counts. Making one notes the rules on the examples, so use only the latest."""

    def __init__(self, learner: Learner, rules: Sequence[Rule], default: int | None = None) -> None:
        self.learner = learner
        self.rules = list(rules)
        self.counts = learner.examples.apply(rules)
        self.default = majority(self.counts[-1]) if default is None else default
        labels = [*(rule.label for rule in rules), self.default]
        rows = learner.examples.classes.rows
        errors = rows - sum(counts[label] for counts, label in zip(self.counts, labels, strict=True))
        rate = (errors + 1) / (rows + 2)
        bits_per_test = _PRICE_FACTOR * learner.bits_per_test
        # The noisier the table, the less one more error says, and the more errors a test must save.
        self._errors_per_test = bits_per_test / max(1, math.log2((1 - rate) / rate))
        entropy = -rate * math.log2(rate) - (1 - rate) * math.log2(1 - rate)
        self.length = rows * entropy + bits_per_test * sum(rule.price for rule in rules)
        """The bits that it takes to write down the rules and their errors."""

    def refitted(self, extend: Sequence[int] = (), width: int = 1) -> list[Found]:
        """Go from the last rule to the first, fitting each to the rows whose fate it decides.

        For the classes in `extend`, also add any rule that pays at the end of the list, or as an exception in front.
        """
        examples = self.learner.examples
        examples.overrule(Rule(self.default))
        backwards = list(
            self._additions(
                [label for label in extend if label != self.default and self.counts[-1][label]], UNCOVERED, width
            )
        )
        for position, rule in reversed(list(enumerate(self.rules))):
            found = self._task(rule.label, position).improved(rule, _STEPS_PER_RULE)
            if found.worth > 0 and found.rule.selectors:
                examples.overrule(found.rule)
                backwards.append(found)
        backwards += self._additions(extend, 0, width)
        return backwards[::-1]

    def _additions(self, labels: Sequence[int], position: int, width: int) -> Iterator[Found]:
        for label in labels:
            for found in specialize(self._task(label, position), width):
                if found.worth <= 0:
                    break
                self.learner.examples.overrule(found.rule)
                yield found

    def _task(self, label: int, position: int) -> Task:
        errors_per_test = self._errors_per_test
        return Task(
            self.learner.examples,
            Scope(label, position, decisive=True),
            lambda p, n, price: p - n - errors_per_test * price,
            self.learner.max_conditions,
        )


def refit(
    learner: Learner, rules: Sequence[Rule], labels: Sequence[int], default: int | None = None, width: int = 1
) -> Draft:
    """Prune, add rules for `labels` where they now pay, and prune again."""
    draft = Draft(learner, rules, default)
    for extend in ((), labels, ()):
        rules = [found.rule for found in draft.refitted(extend, width)]
        draft = Draft(learner, rules, default)
    return draft


def shortened(draft: Draft, most: int, default: int | None = None) -> Draft:
    """Drop the rules that earn least, a few at a time, and let the others grow into their place."""
    while len(draft.rules) > most:
        found = draft.refitted()
        excess = max(0, len(found) - most)
        weakest = sorted(range(len(found)), key=lambda place: found[place].worth)[: math.ceil(excess / 3)]
        rules = [each.rule for place, each in enumerate(found) if place not in weakest]
        draft = Draft(draft.learner, rules, default)
        if len(rules) <= most:
            draft = Draft(draft.learner, [each.rule for each in draft.refitted()], default)
    return draft


def majority(counts: Sequence[int]) -> int:
    """The commonest label. A tie, or no rows at all, goes to the class that is commonest overall."""
    return counts.index(max(counts))
