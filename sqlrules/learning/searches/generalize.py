"""The bottom-up search, which starts from all that is true of one row and drops or widens tests."""

from collections.abc import Iterator

from sqlrules.learning.histogram.coding import CodedColumn
from sqlrules.learning.histogram.selectors import Rule, Selector, totals
from sqlrules.learning.searches.task import WORTHLESS, Found, Task, foil_gain


def generalize(task: Task) -> Iterator[Found]:
    while task.histogram(task.empty_rule).positives:
        seed = task.seed()
        start = _without_weakest(task, _description(task, seed))
        if start is None:
            return
        yield task.improved(start, widen=True, seed=seed)


def _description(task: Task, seed: list[int]) -> list[Selector]:
    """The tightest tests that the seed passes, from the most telling to the least."""
    counts = task.histogram(task.empty_rule)
    gains = {}
    for column, cells, code in zip(task.examples.columns, counts.columns, seed, strict=True):
        for selector in _tests(column, code):
            passing = column.passing(selector, cells)
            if len(passing) < len(cells):
                gains[selector] = foil_gain(*totals(passing), counts.positives, counts.negatives)
    return sorted(gains, key=lambda selector: -gains[selector])


def _tests(column: CodedColumn, code: int) -> list[Selector]:
    if code == column.null:
        return [Selector(column.index, missing=True)]
    if not column.ordered:
        return [Selector(column.index, only=(code,))] if column.is_listable(code) else []
    bounds = [Selector(column.index, low=code)] if code > column.null + 1 else []
    bounds += [Selector(column.index, high=code)] if code < column.last else []
    return bounds or [Selector(column.index)]


def _without_weakest(task: Task, description: list[Selector]) -> Rule | None:
    """Drop tests from the weak end for as long as that pays, all in one statement."""
    if not description:
        return None
    rule, best = task.empty_rule, Found(task.empty_rule, 0, 0, WORTHLESS)
    for selector, counts in zip(description, task.examples.count_prefixes(task.scope, description), strict=True):
        if current := rule.on(selector.column):
            selector = Selector(selector.column, current.low or selector.low, current.high or selector.high)
        rule = rule.changed(selector.column, selector)
        if rule.conditions > task.max_conditions:
            break
        best = max(best, task.judged(rule, *counts), key=lambda found: found.worth)
    return best.rule if best.rule.selectors else None
