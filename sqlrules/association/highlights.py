"""Picks the rules to show from a stored table, and words them."""

from collections.abc import Iterable, Sequence
from math import comb, log
from typing import Any

from sqlrules.association.goal import ANY_SIZE
from sqlrules.association.rules import log_significance_level
from sqlrules.engine.quoting import Table
from sqlrules.results.result import Result

Rule = dict[str, Any]
"""A row of a table of rules, with `names`: the items of its antecedent and then its consequent, as text."""

LABEL_TABLES = {"mine": "items", "score": "score_labels", "recommend": "recommendation_labels"}
_STEPS = "association/summary"
_PAGE = 300
_CHANCE_RISK = 0.05


def first_rules(
    result: Result,
    table: Table,
    limit: int,
    measure: str | None = None,
    wanted: Sequence[str] = (),
    used: Iterable[str] = (),
) -> list[Rule]:
    """By the measure, and then by leverage."""
    rows = result.engine.fetch(
        f"{_STEPS}/rules",
        rules=table,
        measure=measure,
        wanted=wanted,
        used=sorted(used),
        segmented="by" in result.run["settings"],
        limit=limit,
    )
    columns = [*result.engine.columns(table), "names"]
    return [dict(zip(columns, row, strict=True)) for row in rows]


def worth_reading(result: Result, table: Table, limit: int = 10, wanted: Sequence[str] = ()) -> list[Rule]:
    """By leverage, each in its more confident direction, and no item twice but those that were asked for."""
    settings = result.run["settings"]
    asked = [str(item) for keyword in ("with_", "antecedent", "consequent") for item in settings.get(keyword, ())]
    repeatable = {*wanted, *items_named(result, asked)}
    chosen: list[Rule] = []
    used: set[str] = set()
    while True:
        page, before = first_rules(result, table, _PAGE + limit, wanted=wanted, used=used), len(chosen)
        for rule in page:
            names = set(rule["names"])
            if chosen and (rule["leverage"] or 0) < 0:
                return chosen
            if len(chosen) < limit and not names & used and all(names != set(other["names"]) for other in chosen):
                chosen.append(rule)
                used |= names - repeatable
        if len(chosen) in (limit, before) or len(page) < _PAGE + limit:
            return chosen


def labels_of(result: Result, names: Sequence[str]) -> dict[str, str]:
    """The label of each item that has one of these names or labels."""
    if not names or not result.run["facts"].get("is_labelled"):
        return {}
    items = result.tables[LABEL_TABLES[result.run["command"]]]
    return dict(result.engine.fetch(f"{_STEPS}/labels", items=items, names=sorted(set(names))))


def items_named(result: Result, names: Sequence[str]) -> list[str]:
    labels = labels_of(result, names)
    by_label = [item for item, label in labels.items() if label in names and label not in labels]
    return [*names, *by_label]


def sides_of(rule: Rule) -> tuple[list[str], list[str]]:
    cut = len(rule["antecedent"])
    return rule["names"][:cut], rule["names"][cut:]


def worded(result: Result, rules: Sequence[Rule]) -> list[str]:
    """'coffee + bread → butter'."""
    labels = labels_of(result, [name for rule in rules for name in rule["names"]])

    def side(names: list[str]) -> str:
        return " + ".join(labels.get(name, name) for name in names)

    return [" → ".join(map(side, sides_of(rule))) for rule in rules]


def could_be_chance(result: Result, rules: Sequence[Rule]) -> list[bool]:
    """Whether `--significant 0.05` would drop each rule."""
    margins = [
        (
            rule["count"],
            rule["antecedent_count"],
            rule["consequent_count"],
            round(rule["count"] / (rule["support"] or 1)),
        )
        for rule in rules
    ]
    p_values = {row[:4]: row[4] for row in result.engine.fetch(f"{_STEPS}/p_values", margins=margins)} if rules else {}
    max_consequent = result.run["settings"].get("max_consequent", ANY_SIZE)

    def is_doubtful(p_value: float, size: int) -> bool:
        level = log_significance_level(_CHANCE_RISK, size, max_consequent)
        return p_value > 0 and log(p_value) > level - log(comb(max(result.run["distinct_items"], size), size))

    return [
        is_doubtful(p_values.get(counts, 1), len(rule["names"])) for counts, rule in zip(margins, rules, strict=True)
    ]
