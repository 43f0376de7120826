"""Prunes and refits a whole list, so that every test in it repays its cost in training errors."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from statistics import fmean

from sqlrules.learning.histogram.examples import UNCOVERED, Scope
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.lists.covering import Learner, cover
from sqlrules.learning.method import Limits
from sqlrules.learning.searches.beam import specialize
from sqlrules.learning.searches.task import Found, Task


def drafted(learner: Learner, order: Sequence[int], most: int | None) -> Draft:
    """Cover the classes in order, leaving the last to the default rule, and prune.

    A large table's list is drafted on a sample. One pass over all rows then corrects it, and adds rare patterns.
    """
    one_in = learner.examples.table.rows // learner.tuning.rows_to_draft
    with learner.examples.sampled([max(1, one_in)] * len(order)):
        rules: list[Rule] = []
        for label in order[:-1]:
            rules += islice(cover(learner, label, rules), most)
        draft = Draft(learner, rules).refitted().refitted(extend=order).merged().shortened(most)
    if one_in > 1:
        extend = () if len(draft.rules) == most else order
        draft = Draft(learner, draft.rules).refitted(extend).shortened(most)
    return draft


class Draft:
    """A list of rules, judged on the examples.

    Lists are compared by description length: the bits that it takes to write down the rules, and then their errors.
    """

    def __init__(self, learner: Learner, rules: Sequence[Rule]) -> None:
        self.learner, tuning = learner, learner.tuning
        self.rules = list(rules)
        learner.examples.apply(rules)
        counts = learner.examples.tally()
        self._uncovered = counts[-1]
        self._default = majority(self._uncovered)

        labels = [*(rule.label for rule in rules), self._default]
        class_totals = [sum(by_rule) for by_rule in zip(*counts, strict=True)]
        rows = sum(class_totals)
        errors = rows - sum(by_class[label] for by_class, label in zip(counts, labels, strict=True))
        rate = (errors + 1) / (rows + 2)
        naming = tuning.naming_share * math.log2(max(1, sum(map(bool, class_totals)) - 1))
        # The noisier the table, the less one more error costs, and so the more errors a test must save.
        bits_per_error = max(1, math.log2((1 - rate) / rate)) + naming
        least = max(tuning.least_errors_per_test * learner.cost_scale, tuning.least_share_of_errors * errors)
        part = _part_paid(learner)
        self._errors_to_save = cache(
            lambda price: max(part * _rule_bits(learner, price) / bits_per_error, least * price)
        )
        rule_bits = part * sum(_rule_bits(learner, rule.price) for rule in rules)
        self.length = _bits([errors + 1, rows - errors + 1]) + errors * naming + rule_bits
        # Where the classes are about even, luck alone saves many errors. So this test counts bits, and not errors.
        self.beats_chance = _bits(class_totals) - sum(map(_bits, counts)) > rule_bits
        if part < 1:
            # Noise can repay a part of the cost, so one rule must prove a pattern by repaying all of its own.
            self.beats_chance &= any(
                _bits_beyond_luck(by_class, class_totals) > _rule_bits(learner, rule.price)
                for rule, by_class in zip(rules, counts, strict=False)
            )

    def refitted(self, extend: Sequence[int] = ()) -> Draft:
        """Each rule changed or dropped as pays best, and new ones added for the classes in `extend`."""
        return self._with(self._pass_backwards(extend))

    def merged(self) -> Draft:
        """Refit, and do without the weakest rule if the others can grow into its place.

        One pattern is sometimes found as two halves, and neither can be widened while the other is there.
        """
        draft = self
        for _ in range(self.learner.tuning.most_merges):
            found = draft._pass_backwards()
            draft = draft._with(found)
            if len(found) < 2 or (shorter := draft._with(_without_weakest(found, 1)).refitted()).length >= draft.length:
                break
            draft = shorter
        return draft

    def shortened(self, most: int | None) -> Draft:
        """Drop the rules that earn least, a few at a time, and let the others grow into their place."""
        draft = self
        while most and len(draft.rules) > most:
            found = draft._pass_backwards()
            dropped = math.ceil(max(0, len(found) - most) / self.learner.tuning.rounds_to_shorten)
            draft = draft._with(_without_weakest(found, dropped))
        return draft if draft is self else draft.refitted()

    def _with(self, found: list[Found]) -> Draft:
        rules = [each.rule for each in found]
        return self if rules == self.rules else Draft(self.learner, rules)

    def _pass_backwards(self, extend: Sequence[int] = ()) -> list[Found]:
        """Go from the default rule to the first, fitting each to the rows whose fate it decides.

        New rules go just before the default or, as exceptions, in front.
        """
        examples = self.learner.examples
        examples.apply(self.rules)
        examples.overrule(Rule(self._default))
        missed = [label for label in extend if label != self._default and self._uncovered[label]]
        backwards = list(self._additions(missed, UNCOVERED))
        for position, rule in reversed(list(enumerate(self.rules))):
            task = self._task(rule.label, position)
            found = task.improved(rule, self.learner.tuning.steps_per_rule)
            if not self._is_allowed(found.rule, position):
                found = task.judged(rule, *task.histogram(rule)[:2])
            if found.worth > 0 and found.rule.selectors:
                examples.overrule(found.rule)
                backwards.append(found)
        backwards += self._additions(extend, 0)
        return backwards[::-1]

    def _additions(self, labels: Sequence[int], position: int) -> Iterator[Found]:
        for label in labels:
            for found in specialize(self._task(label, position)):
                if not self._is_allowed(found.rule, position):
                    break
                self.learner.examples.overrule(found.rule)
                yield found

    def _is_allowed(self, rule: Rule, position: int) -> bool:
        """The limits are about all the rows that a rule decides, where pruning counts only those that it changes."""
        learner = self.learner
        if learner.limits == Limits():
            return True
        return learner.allows(*learner.examples.histogram(Scope(rule.label, position), rule)[:2])

    def _task(self, label: int, position: int) -> Task:
        return Task(
            self.learner.examples,
            Scope(label, position, decisive=True),
            lambda p, n, price: p - n - self._errors_to_save(price),
            self.learner.max_conditions,
            self.learner.width,
            least_worth=0,
        )


def majority(counts: Sequence[float]) -> int:
    """The commonest label. A tie, or no rows at all, goes to the class that is commonest overall."""
    return counts.index(max(counts))


def _without_weakest(found: list[Found], count: int) -> list[Found]:
    weakest = sorted(found, key=lambda each: each.worth)[:count]
    return [each for each in found if each not in weakest]


def _bits(counts: Sequence[float]) -> float:
    """What it takes to say which rows have which class, given how many have each."""
    rows = sum(counts)
    return sum(count * math.log2(rows / count) for count in counts if count)


def _bits_beyond_luck(inside: Sequence[float], totals: Sequence[float]) -> float:
    """What it saves to count the classes of some rows apart. Random rows save half a nat for each class but one."""
    outside = [total - count for total, count in zip(totals, inside, strict=True)]
    return _bits(totals) - _bits(inside) - _bits(outside) - (len(totals) - 1) / math.log(4)


def _part_paid(learner: Learner) -> float:
    """The part of its bits that a rule must repay.

    With few rows in each class, a rule can put few right, and no longer repays the many bits that name a number's cut.
    """
    tuning, examples = learner.tuning, learner.examples
    scale = max(tuning.least_scale_for_classes, examples.target.rows / tuning.tiny_rows / max(1, examples.labels - 1))
    # A tiny table already pays less, and the two reductions do not add up.
    relief = 1 - min(1, scale / learner.cost_scale)
    return 1 - relief * fmean(column.ordered for column in examples.columns)


def _rule_bits(learner: Learner, price: float) -> float:
    """The order of a rule's tests says nothing, which makes one long rule cheaper than several short ones."""
    named = learner.bits_per_test * price
    order = math.lgamma(price + 1) / math.log(2)
    return learner.tuning.rule_cost_factor * learner.cost_scale * (named - min(order, named / 2))
