"""Lists decision rules, for `learn` and `cluster`."""

from sqlrules.commands.shared.options import ShowOptions
from sqlrules.data.recipe import TableRecipe
from sqlrules.display import Column, Grid
from sqlrules.errors import OptionError
from sqlrules.learning.rule_list import DECISION_RULES, DecisionRule, RuleList
from sqlrules.learning.scores import class_name
from sqlrules.reporting.decision_rules import rules_grid
from sqlrules.store.result import Result
from sqlrules.text import listed

_MEASURES = ("position", "covered", "correct", "confidence", "probability")


def list_rules(result: Result, options: ShowOptions) -> Grid:
    """What `show` prints for any result that has `decision_rules`. --with names a column or a class."""
    rule_list = RuleList.read(result.engine, result.tables[DECISION_RULES]).on_source(TableRecipe.of(result.run))
    rules = list(enumerate(rule_list.rules, 1))
    if wanted := {class_name(each).casefold() for each in options.with_}:
        rules = [(position, rule) for position, rule in rules if wanted & _names_in(rule)]
    measure = (options.sort or "position").lower()
    if measure not in _MEASURES:
        raise OptionError(f"--sort: decision rules have no {options.sort!r}. They have {listed(_MEASURES)}.")
    if measure != "position":
        rules.sort(key=lambda placed: getattr(placed[1], measure) or 0, reverse=not options.ascending)
    rules = rules[: options.limit]
    if options.format == "table":
        return rules_grid(rules, result.run["facts"].get("positive"))
    names = ("position", "predicate", "prediction", *_MEASURES[1:])
    rows = [
        [position, str(rule.sql(result.engine.dialect)), *(getattr(rule, name) for name in names[2:])]
        for position, rule in rules
    ]
    return Grid([Column(name) for name in names], rows)


def _names_in(rule: DecisionRule) -> set[str]:
    return {name.casefold() for name in (class_name(rule.prediction), *(each.column for each in rule.conditions))}
