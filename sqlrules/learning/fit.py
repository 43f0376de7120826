"""Learns a model from a table: first its conditions, on the coded rows, and then its numbers, on the table itself."""

from collections.abc import Sequence
from dataclasses import replace

from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.learning.histogram.amounts import Amounts, Target
from sqlrules.learning.histogram.coding import code_columns
from sqlrules.learning.histogram.examples import Examples
from sqlrules.learning.histogram.selectors import Rule
from sqlrules.learning.lists.fit import list_rules
from sqlrules.learning.lists.tiers import risk_tiers
from sqlrules.learning.method import Limits, Method
from sqlrules.learning.model import Model
from sqlrules.learning.refit import positive_label, refit
from sqlrules.learning.rule_list import DecisionRule, RuleList
from sqlrules.learning.scorecard import ScoredRule
from sqlrules.learning.scorecards.boosting import scorecard_rules


def learn_model(engine: Engine, table: Table, target: Target, features: Sequence[Feature], method: Method) -> Model:
    """The table is read several times. It must have rows, and each must have a target and a weight above 0."""
    columns = code_columns(engine, table, target, features, method.exact, method.tuning)
    examples = Examples(engine, table, target, columns, method.tuning)
    limits = replace(method.limits, rows=method.limits.rows * target.weights.scale)
    rules: list[Rule]
    labels, contradictions = [], 0
    if isinstance(target, Amounts) or method.scorecard:
        rules = scorecard_rules(examples, positive_label(target, method), method, limits) if columns else []
    elif method.positive is not None and not method.exact:
        rules = risk_tiers(examples, method.positive, method, limits) if columns else []
    else:
        rules, contradictions = list_rules(examples, method, limits)
        labels = [rule.label for rule in rules]
    engine.drop(examples.table)

    conditions = [examples.conditions(rule) for rule in rules]
    while True:
        model = refit(engine, table, target, conditions, method, labels)
        # The search may have seen only a sample, and in a list each rule takes rows from those after it.
        failing = next((rule for rule in model.rules[:-1] if not _is_within(rule, method.limits)), None)
        if failing is None:
            return replace(model, contradictions=contradictions) if isinstance(model, RuleList) else model
        place = conditions.index(list(failing.conditions))
        del conditions[place], labels[place : place + 1]


def _is_within(rule: DecisionRule | ScoredRule, limits: Limits) -> bool:
    right = rule.correct if isinstance(rule, DecisionRule) else rule.covered
    return limits.allow(right, rule.covered - right)
