"""The pages of decision rules and scorecards, and of the clusters that such rules tell apart."""

from collections.abc import Mapping
from typing import Any

from sqlrules.learning.rule_list import DECISION_RULES, RuleList
from sqlrules.learning.scorecard import SCORECARD, Scorecard
from sqlrules.learning.scores import class_name
from sqlrules.reporting.clusters import described
from sqlrules.reporting.decision_rules import main_figures
from sqlrules.reporting.pages.page import Page, Selection, with_plotly
from sqlrules.reporting.scorecards import how_to_read, points_text
from sqlrules.store.result import Result
from sqlrules.text import printable


def decisions_page(result: Result, selection: Selection) -> Page:
    rule_list = RuleList.read(result.engine, result.tables[DECISION_RULES], result.run["facts"].get("positive"))
    training = rule_list.scores()
    scores = result.run["facts"].get("test", training)
    *rules, default = enumerate(rule_list.rules, 1)
    shown = [*rules[: selection.limit - 1], default]
    values = {
        "rule_list": rule_list,
        "shown": shown,
        "training": training,
        "scores": scores,
        "cells": _cells(scores),
        "figures": main_figures(scores) if rule_list.positive is not None else {},
    }
    bars = [
        {
            "position": position,
            "text": printable(rule.text()),
            "prediction": printable(class_name(rule.prediction)),
            "covered": rule.covered,
            "correct": rule.correct,
        }
        for position, rule in shown
    ]
    return Page("decisions.html", values, with_plotly("rule_coverage.js"), {"rules": bars})


def scorecard_page(result: Result, selection: Selection) -> Page:
    facts = result.run["facts"]
    card, scores = Scorecard.read(result.engine, result.tables[SCORECARD], facts), facts.get("test", facts["training"])
    values = {
        "card": card,
        "points": [points_text(card, rule.points) for rule in card.rules],
        "how_to_read": how_to_read(card),
        "scores": scores,
        "figures": main_figures(scores),
        "cells": {} if card.is_amount else _cells(scores),
    }
    return Page("scorecard.html", values)


def clusters_page(result: Result, selection: Selection) -> Page:
    page, clusters = decisions_page(result, selection), described(result)
    sizes = [{"number": cluster.number, "size": cluster.size} for cluster in clusters]
    values = {**page.values, "clusters": clusters}
    return Page("clusters.html", values, with_plotly("cluster_sizes.js"), {"clusters": sizes})


def _cells(scores: Mapping[str, Any]) -> dict[tuple[Any, Any], int]:
    """The confusion matrix by true and predicted class, from its largest cell."""
    return {(cell["actual"], cell["predicted"]): cell["rows"] for cell in scores["confusion"] if cell["rows"]}
