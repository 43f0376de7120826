"""Writes a model as a rules file, with what each rule found as a remark."""

from sqlrules.learning.model import Model
from sqlrules.learning.rule_list import DecisionRule
from sqlrules.learning.rules_file import written
from sqlrules.learning.scorecard import Scorecard, ScoredRule
from sqlrules.learning.scores import class_name
from sqlrules.text import as_flags


def rules_text(model: Model, target: str, weight: str | None) -> str:
    is_scorecard = isinstance(model, Scorecard)
    positive = None if model.positive is None else class_name(model.positive)
    how = "A row gets the points of every rule that fires." if is_scorecard else "The first rule that fires decides."
    flags = as_flags({"target": target} | ({"weight": weight} if weight else {}))
    heading = [
        f"Rules for {target}, one on each line. {how}",
        "Change, add, move or delete lines. What follows a # is not read. Then count everything afresh:",
        f"  sqlrules learn SOURCE {flags} --rules THIS_FILE",
    ]
    return written(heading, is_scorecard, positive, [(rule, _remark(rule, positive)) for rule in model.rules])


def _remark(rule: DecisionRule | ScoredRule, positive: str | None) -> str:
    if isinstance(rule, ScoredRule):
        found = f"{rule.points:+g} points"
    else:
        found = f"{rule.probability:.0%} {class_name(rule.prediction) if positive is None else positive}"
    return f"{'' if rule.conditions else f'{rule.text()}: '}{found}, {rule.covered:,} rows"
