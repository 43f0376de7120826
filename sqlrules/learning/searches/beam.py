"""The top-down searches, which start from the empty rule and add tests."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlrules.learning.histogram.selectors import Rule, Selector
from sqlrules.learning.searches.task import Found, Task, foil_gain


def specialize(task: Task) -> Iterator[Found]:
    """With no seed: take whichever test gains most."""
    while task.histogram(task.empty_rule).positives and (found := _descend(task, task.width)):
        yield found


def star(task: Task) -> Iterator[Found]:
    """Michalski's AQ: keep a bounded star of rules that all cover one seed row."""
    width = task.examples.tuning.star_width
    while task.histogram(task.empty_rule).positives and (found := _descend(task, width, task.seed())):
        yield found


class _Step(NamedTuple):
    gain: float
    """Summed along the path from the empty rule."""
    positives: float
    price: float
    parent: Rule
    selector: Selector


def _descend(task: Task, width: int, seed: list[int] | None = None) -> Found | None:
    """The best rule that a beam search meets. It prefers worth, then more positives, then a lower price."""
    tuning = task.examples.tuning
    best, preference = None, (task.least_worth, 0.0, 0.0)
    beam, idle = [(task.empty_rule, 0.0)], 0
    while beam and (idle < tuning.patience or (task.exact and best is None)):
        steps: list[_Step] = []
        idle += 1
        for rule, gained in beam:
            positives, negatives, _ = task.histogram(rule)
            paid = rule.price
            # One step for each column keeps the beam varied.
            by_column: dict[int, _Step] = {}
            for p, n, price, selector in task.specializations(rule, seed):
                worth = task.worth(p, n, price)
                if worth > task.least_worth and (worth, p, -price) > preference:
                    best = Found(rule.changed(selector.column, selector), p, n, worth)
                    preference, idle = (worth, p, -price), 0
                if n:
                    gain = gained + foil_gain(p, n, positives, negatives) - tuning.bits_per_added_test * (price - paid)
                    rival = by_column.get(selector.column)
                    if rival is None or gain > rival.gain:
                        by_column[selector.column] = _Step(gain, p, price, rule, selector)
            steps += by_column.values()
        # A rule that could not win even if it shed all its negatives is a dead end.
        leaders = _leaders(steps, width).items()
        beam = [
            (rule, step.gain) for rule, step in leaders if task.worth(step.positives, 0, step.price) > preference[0]
        ]
    return best


def _leaders(steps: list[_Step], width: int) -> dict[Rule, _Step]:
    leaders: dict[Rule, _Step] = {}
    for step in sorted(steps, key=lambda step: (-step.gain, -step.positives, step.price)):
        rule = step.parent.changed(step.selector.column, step.selector)
        if all({*rule.selectors} != {*other.selectors} for other in leaders):
            leaders[rule] = step
        if len(leaders) == width:
            break
    return leaders
