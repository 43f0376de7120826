"""Learns a rule list from a table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from sqlrules.classification.classes import Classes
from sqlrules.classification.coding import code_columns
from sqlrules.classification.covering import SMALL_TABLE, Learner, cover
from sqlrules.classification.exact import exact_rules
from sqlrules.classification.examples import Examples
from sqlrules.classification.ranking import ranked_rules
from sqlrules.classification.refit import Draft, majority, refit, shortened
from sqlrules.classification.rule_list import DecisionRule, RuleList
from sqlrules.classification.searches import SEARCHES
from sqlrules.classification.searches.beam import specialize
from sqlrules.classification.selectors import Rule
from sqlrules.engine.quoting import Table
from sqlrules.inputs.features import Feature
from sqlrules.results.run import Run

_RETRY_BELOW_ROWS = 5000
_RETRY_CLASSES = 2
_WIDTHS = [1]


@dataclass(frozen=True)
class Method:
    search: str = "specialize"
    exact: bool = False
    positive: int | None = None
    """The label of the one class to learn rules for."""
    max_rules: int | None = None
    """Not counting the default rule."""
    max_conditions: int | None = None
    seed: int = 0


def learn_rules(run: Run, table: Table, target: str | Classes, features: Sequence[Feature], method: Method) -> RuleList:
    """The table is read several times. It must have rows, and a class in each."""
    engine, positive = run.engine, method.positive
    classes = Classes.of(engine, table, target) if isinstance(target, str) else target
    columns = code_columns(engine, table, classes.column, features, classes.rows, method.exact)
    examples = Examples(engine, table, classes, columns)
    learner = Learner(examples, SEARCHES[method.search], method.max_conditions or math.inf, method.seed)
    contradictions = 0
    if not columns or len(classes.values) == 1:
        rules = []
    elif method.exact:
        with examples.without_contradictions() as contradictions:
            rules = exact_rules(learner, positive)
    else:
        rules = _pruned_rules(learner, positive, method.max_rules)
        if not rules and classes.rows < SMALL_TABLE:
            rules = _pruned_rules(replace(learner, thrift=0.01), positive, method.max_rules)
    learnt = RuleList(_decoded(examples, rules, positive), classes.type, contradictions)
    engine.drop(examples.table)
    return learnt


def _pruned_rules(learner: Learner, positive: int | None, most: int | None) -> list[Rule]:
    if positive is not None:
        return ranked_rules(learner, positive, most)
    classes = learner.examples.classes
    rarest_first = list(reversed(range(len(classes.values))))
    orders = [rarest_first]
    widths = [1]
    if classes.rows <= _RETRY_BELOW_ROWS:
        # A small table is quick to learn twice, and which class is left to the default rule matters most there.
        if len(rarest_first) <= _RETRY_CLASSES:
            orders.append(rarest_first[::-1])
        widths = _WIDTHS
    best = min((_draft(learner, order, width) for order in orders for width in widths), key=lambda draft: draft.length)
    return shortened(Draft(learner, best.rules), most).rules if most else best.rules


def _draft(learner: Learner, order: list[int], width: int) -> Draft:
    if width > 1 and learner.search is specialize:
        learner = replace(learner, search=partial(specialize, width=width))
    learner.examples.apply([])
    rules: list[Rule] = []
    for label in order[:-1]:
        rules += cover(learner, label, len(rules))
    return refit(learner, rules, order, width=width)


def _decoded(examples: Examples, rules: list[Rule], positive: int | None) -> list[DecisionRule]:
    classes = examples.classes
    counts = examples.apply(rules)
    decoded = []
    for rule, rows in zip([*rules, Rule(majority(counts[-1]))], counts, strict=True):
        conditions = [
            condition
            for selector in rule.selectors
            for condition in examples.columns[selector.column].conditions(selector)
        ]
        evidence = rows if any(rows) else classes.counts
        chance = evidence[rule.label if positive is None else positive] / sum(evidence)
        decoded.append(
            DecisionRule(conditions, classes.values[rule.label], dict(zip(classes.values, rows, strict=True)), chance)
        )
    return decoded
