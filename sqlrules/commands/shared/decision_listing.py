"""Lists a model's rules, for `learn` and `cluster`."""

from typing import Any

from sqlrules.commands.shared.options import ShowOptions
from sqlrules.data.recipe import TableRecipe
from sqlrules.display import Column, Grid
from sqlrules.errors import OptionError
from sqlrules.learning.conditions import Conjunction
from sqlrules.learning.model import read_model
from sqlrules.learning.rule_list import DecisionRule, RuleList
from sqlrules.learning.scores import class_name
from sqlrules.reporting.decision_rules import rules_grid
from sqlrules.reporting.scorecards import scorecard_grid
from sqlrules.store.result import Result
from sqlrules.text import listed

_LIST_MEASURES = ("covered", "correct", "confidence", "probability")
_SCORECARD_MEASURES = ("points", "covered")


def list_rules(result: Result, options: ShowOptions) -> Grid:
    """What `show` prints for a result that has a model. --with names a column or a class."""
    model = read_model(result.engine, result.tables, result.run["facts"]).on_source(TableRecipe.of(result.run))
    measures = _LIST_MEASURES if isinstance(model, RuleList) else _SCORECARD_MEASURES
    rules: list[tuple[int, Any]] = list(enumerate(model.rules, 1))
    if wanted := {class_name(each).casefold() for each in options.with_}:
        rules = [(position, rule) for position, rule in rules if wanted & _names_in(rule)]
    measure = (options.sort or "position").lower()
    if measure in measures:
        rules.sort(key=lambda placed: getattr(placed[1], measure) or 0, reverse=not options.ascending)
    elif measure != "position":
        raise OptionError(f"--sort: these rules have no {options.sort!r}. They have {listed(['position', *measures])}.")
    rules = rules[: options.limit]
    if options.format == "table":
        return rules_grid(rules, model.positive) if isinstance(model, RuleList) else scorecard_grid(model, rules)
    names = ("prediction", *measures) if isinstance(model, RuleList) else measures
    rows = [
        [position, str(rule.sql(result.engine.dialect)), *(getattr(rule, name) for name in names)]
        for position, rule in rules
    ]
    return Grid([Column(name) for name in ("position", "predicate", *names)], rows)


def _names_in(rule: Conjunction) -> set[str]:
    predicted = [class_name(rule.prediction)] if isinstance(rule, DecisionRule) else []
    return {name.casefold() for name in (*predicted, *(each.column for each in rule.conditions))}
