"""The result of `learn`, and its summary."""

from sqlrules.commands.shared.decision_listing import list_rules
from sqlrules.commands.shared.options import ShowOptions
from sqlrules.display import Grid, Summary
from sqlrules.learning.model import read_model
from sqlrules.learning.rule_list import RuleList
from sqlrules.learning.scorecard import Scorecard
from sqlrules.reporting.decision_rules import class_grid, gains_grid, headline, ranking_headline, rules_grid
from sqlrules.reporting.scorecards import how_to_read, scorecard_grid
from sqlrules.store.result import Result
from sqlrules.text import counted

_RULES_IN_SUMMARY = 30


class ModelResult(Result):
    """Has the table `decision_rules`, or else `scorecard`."""

    def summary(self) -> Summary:
        facts = self.run["facts"]
        model, test = read_model(self.engine, self.tables, facts), facts.get("test")
        if isinstance(model, RuleList):
            rules, training = _list_summary(model, facts["target"]), model.scores()
        else:
            rules, training = _scorecard_summary(model, facts["target"]), facts["training"]
        # Accuracy says little about a model that was made to rank rows.
        line = headline if model.positive is None else ranking_headline
        if model.positive is not None:
            details = gains_grid(test or training)
        else:
            details = class_grid(test) if test and model.class_counts else ""
        return Summary(
            *rules, f"In training: {line(training)}", f"On {test['method']}: {line(test)}" if test else "", details
        )

    def listing(self, options: ShowOptions) -> Grid:
        return list_rules(self, options)


def _list_summary(rule_list: RuleList, target: str) -> list[str | Grid]:
    *rules, default = enumerate(rule_list.rules, 1)
    hidden = rules[_RULES_IN_SUMMARY:]
    return [
        f"{counted(len(rules), 'rule')} and a default for {target}, with "
        f"{counted(len(rule_list.conditions), 'condition')}. The first rule that fires decides.",
        rules_grid([*rules[:_RULES_IN_SUMMARY], default], rule_list.positive),
        f"sqlrules show lists the other {counted(len(hidden), 'rule')}." if hidden else "",
    ]


def _scorecard_summary(card: Scorecard, target: str) -> list[str | Grid]:
    return [
        f"A scorecard of {counted(len(card.rules) - 1, 'rule')} for {target}, with "
        f"{counted(len(card.conditions), 'condition')}.",
        scorecard_grid(card, list(enumerate(card.rules, 1))),
        how_to_read(card),
    ]
