"""Learns a rule list from a table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.histogram.coding import code_columns
from sqlrules.learning.histogram.examples import Examples
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.lists.covering import Learner
from sqlrules.learning.lists.exact import exact_rules
from sqlrules.learning.lists.ranking import ranked_rules
from sqlrules.learning.lists.refit import drafted, majority
from sqlrules.learning.rule_list import DecisionRule, RuleList
from sqlrules.learning.searches.registry import SEARCHES
from sqlrules.learning.tuning import Tuning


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
    quick: bool = False
    """Search a small table no more widely than a large one."""
    tuning: Tuning = Tuning()


def learn_rules(
    engine: Engine, table: Table, classes: Classes, features: Sequence[Feature], method: Method
) -> RuleList:
    """The table is read several times. It must have rows, and a class in each."""
    positive, tuning = method.positive, method.tuning
    columns = code_columns(engine, table, classes.column, features, classes.rows, method.exact, tuning)
    examples = Examples(engine, table, classes, columns, tuning)
    cost_scale = min(1, classes.rows / tuning.tiny_rows)
    learner = Learner(
        examples, SEARCHES[method.search], method.max_conditions or math.inf, method.seed, cost_scale=cost_scale
    )
    rules: list[Rule] = []
    contradictions = 0
    if method.exact:
        with examples.without_contradictions() as contradictions:
            rules = exact_rules(learner, positive) if columns else []
    elif columns:
        rules = _pruned_rules(learner, method)
        # On a tiny table, any pattern says more than the default rule alone.
        if not rules and classes.rows < tuning.tiny_rows:
            rules = _pruned_rules(replace(learner, cost_scale=tuning.least_cost_scale), method)
    learnt = RuleList(_decoded(examples, rules, positive), classes.type, contradictions)
    engine.drop(examples.table)
    return learnt


def _pruned_rules(learner: Learner, method: Method) -> list[Rule]:
    classes, positive, most = learner.examples.classes, method.positive, method.max_rules
    tuning = method.tuning
    small = not method.quick and classes.rows <= min(
        tuning.small_rows, tuning.small_cells / len(learner.examples.columns)
    )
    learner = replace(learner, width=tuning.small_width if small else 1)
    if positive is not None:
        return ranked_rules(learner, positive, most)
    rarest_first = list(reversed(range(len(classes.values))))
    orders = (
        [rarest_first, rarest_first[::-1]] if small and len(classes.values) <= tuning.few_classes else [rarest_first]
    )
    best = min((drafted(learner, order, most) for order in orders), key=lambda draft: draft.length)
    return best.rules if best.beats_chance else []


def _decoded(examples: Examples, rules: list[Rule], positive: int | None) -> list[DecisionRule]:
    classes = examples.classes
    examples.apply(rules)
    counts = examples.tally()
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
