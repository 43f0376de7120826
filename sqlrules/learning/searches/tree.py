"""The search that grows a decision tree for the class, then turns each of its leaves into a rule."""

import heapq
from collections.abc import Iterator

from sqlrules.learning.histogram.coding import CodedColumn
from sqlrules.learning.histogram.selectors import Rule, Selector
from sqlrules.learning.searches.task import Found, Task, information

_TIE_BREAK = 0.001


def tree(task: Task) -> Iterator[Found]:
    """What one tree's rules leave uncovered gets a tree of its own."""
    while leaves := _leaves(task):
        for leaf in leaves:
            if task.histogram(leaf, near_misses=True).positives:
                yield task.improved(leaf, widen=True)


def _leaves(task: Task) -> list[Rule]:
    """The leaves where the class leads, best first. The node whose split tells most is split next."""
    tuning = task.examples.tuning
    leaves: list[Found] = []
    nodes: list[tuple[float, Rule, Selector, Found]] = []

    def add(rule: Rule) -> None:
        positives, negatives, _ = task.histogram(rule)
        if positives and rule.conditions <= task.max_conditions:
            node = task.judged(rule, positives, negatives)
            bits, selector = _best_split(task, node)
            if selector and (task.exact or bits > tuning.least_bits_per_split or not rule.selectors):
                heapq.heappush(nodes, (-bits, rule, selector, node))
            else:
                leaves.append(node)

    add(task.empty_rule)
    splits = 0
    while nodes and (splits < tuning.most_splits or (task.exact and not leaves)):
        # Past the limit, an exact tree is only followed down to one pure leaf.
        if splits >= tuning.most_splits:
            nodes = [min(nodes, key=lambda node: node[3].negatives / node[3].positives)]
        _, rule, selector, _ = heapq.heappop(nodes)
        splits += 1
        for branch in _branches(task, rule, selector):
            add(rule.changed(branch.column, branch))
    leaves += [] if task.exact else [node for *_, node in nodes]
    ranked = sorted((leaf for leaf in leaves if leaf.rule.selectors), key=lambda leaf: -leaf.worth)
    return [leaf.rule for leaf in ranked if leaf.positives > leaf.negatives or leaf is ranked[0]]


def _best_split(task: Task, node: Found) -> tuple[float, Selector | None]:
    _, positives, negatives, _ = node
    best: tuple[float, Selector | None] = (-1, None)
    for p, n, price, selector in task.specializations(node.rule):
        bits = information(p, n, positives, negatives) + information(positives - p, negatives - n, positives, negatives)
        # Of two splits that tell the same, the shorter wins.
        bits -= price * _TIE_BREAK
        if bits > best[0]:
            best = bits, selector
    return best


def _branches(task: Task, rule: Rule, selector: Selector) -> Iterator[Selector]:
    """A test, and those that take the node's other rows."""
    column = task.examples.columns[selector.column]
    current = rule.on(column.index) or Selector(column.index)
    codes = [code for code, positives, _ in task.histogram(rule).columns[column.index] if positives]
    others = [code for code in codes if code != column.null and not selector.passes(code)]
    yield selector
    if column.null in codes and not selector.missing:
        yield Selector(column.index, missing=True)
    if others:
        yield from _complement(column, current, selector, others)


def _complement(column: CodedColumn, current: Selector, selector: Selector, others: list[int]) -> Iterator[Selector]:
    if selector.missing:
        yield current
    elif column.ordered:
        low, high = selector.bounds
        if others[0] < low:
            yield current._replace(high=low - 1)
        if high and others[-1] > high:
            yield current._replace(low=high + 1)
    elif current.only:
        yield current._replace(only=tuple(code for code in current.only if not selector.passes(code)))
    elif selector.only:
        yield current._replace(without=tuple(sorted(current.without + selector.only)))
    else:
        yield Selector(column.index, only=tuple(code for code in selector.without if current.passes(code)))
