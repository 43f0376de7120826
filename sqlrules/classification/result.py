"""What learn and predict return."""

from typing import Any

from sqlrules.classification.rule_list import DECISION_RULES, DecisionRule, RuleList
from sqlrules.classification.scores import class_grid, class_name, headline
from sqlrules.data.recipe import TableRecipe
from sqlrules.errors import OptionError
from sqlrules.results.display import COUNT, PERCENT, Column, Grid, Summary
from sqlrules.results.options import ShowOptions
from sqlrules.results.result import Result
from sqlrules.text import counted, listed

_MEASURES = ("position", "covered", "correct", "confidence", "probability")
_RULES_IN_SUMMARY = 30

Placed = tuple[int, DecisionRule]


class RuleListResult(Result):
    """Has the table `decision_rules`."""

    def summary(self) -> Summary:
        rule_list, facts = self._rule_list(), self.run["facts"]
        *rules, default = enumerate(rule_list.rules, 1)
        hidden = rules[_RULES_IN_SUMMARY:]
        training, test = rule_list.scores(), facts.get("test")
        return Summary(
            f"{counted(len(rules), 'rule')} and a default for {facts['target']}, with "
            f"{counted(len(rule_list.conditions), 'condition')}. The first rule that fires decides.",
            rules_grid([*rules[:_RULES_IN_SUMMARY], default], facts.get("positive")),
            f"sqlrules show lists the other {counted(len(hidden), 'rule')}." if hidden else "",
            f"In training: {headline(training)}",
            f"On {test['method']}: {headline(test)}" if test else "",
            # Accuracy says little about rules for one class.
            class_grid(test or training) if test or "positive" in facts else "",
        )

    def listing(self, options: ShowOptions) -> Grid:
        return list_rules(self, options)

    def _rule_list(self) -> RuleList:
        return RuleList.read(self.engine, self.tables[DECISION_RULES])


class PredictionResult(Result):
    """Has the table `predictions`."""

    def summary(self) -> Summary:
        counts = self.engine.fetch("classification/prediction_counts", predictions=self.tables["predictions"])
        total = self.run["rows"]
        rows = [[class_name(prediction), count, count / total] for prediction, count in counts]
        grid = Grid([Column("prediction"), Column("rows", COUNT), Column("share", PERCENT)], rows)
        return Summary(f"Predicted {counted(total, 'row')}.", grid if rows else "")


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


def rules_grid(rules: list[Placed], positive: Any = None) -> Grid:
    """The rules for people to read. With a positive class, its chance stands in place of the confidence."""
    measure = "confidence" if positive is None else "probability"
    columns = [Column("#", COUNT), Column("rows", COUNT), Column(measure, PERCENT), Column("then"), Column("if")]
    rows = [
        [position, rule.covered, getattr(rule, measure), class_name(rule.prediction), rule.text()]
        for position, rule in rules
    ]
    return Grid(columns, rows)


def _names_in(rule: DecisionRule) -> set[str]:
    return {name.casefold() for name in (class_name(rule.prediction), *(each.column for each in rule.conditions))}
