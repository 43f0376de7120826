"""Picks the rules to show from a stored table, and words them."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import comb, log
from typing import Any

from sqlrules.data.recipe import BasketRecipe
from sqlrules.engine.quoting import Table
from sqlrules.patterns.goal import ANY_SIZE
from sqlrules.patterns.names import find_items
from sqlrules.patterns.rules.filters import log_significance_level
from sqlrules.reporting.association.listing import pages_of
from sqlrules.store.result import Result

Rule = dict[str, Any]
"""A row of a table of rules, with `names`: the items of its antecedent and then its consequent, as text."""

_OF_ITEMS = ("items", "item_changes")
"""The tables that list a result's items with their labels."""
_STEPS = "reporting/association"
_PAGE = 300
_CHANCE_RISK = 0.05
_RULES_TESTED_AT_ONCE = 5000


def rule_pages(
    result: Result,
    table: Table,
    limit: int | None,
    wanted: Sequence[str] = (),
    *,
    measure: str | None = None,
    ascending: bool = False,
    used: Sequence[str] = (),
    in_turns: bool = False,
) -> Iterator[list[Rule]]:
    """The first rules by the measure, or by the turns that their segments take, and then by leverage."""
    columns = [*result.engine.columns(table), "names"]
    pages = pages_of(
        result.engine,
        f"{_STEPS}/rules",
        limit,
        rules=table,
        wanted=wanted,
        measure=measure,
        ascending=ascending,
        used=used,
        in_turns=in_turns,
        segmented="segment" in columns,
    )
    # What follows `names` is there only to sort by.
    return ([dict(zip(columns, row, strict=False)) for row in page] for page in pages)


def worth_reading(result: Result, table: Table, limit: int = 10, wanted: Sequence[str] = ()) -> list[Rule]:
    """By leverage, each in its more confident direction, and no item twice but those that were asked for.

    Segments take turns.
    """
    settings = result.run["settings"]
    asked = [item for keyword in ("with_", "antecedent", "consequent") for item in settings.get(keyword, ())]
    repeatable = {*wanted, *items_named(result, asked)}
    is_segmented = "segment" in result.engine.columns(table)
    chosen: list[Rule] = []
    used: set[str] = set()

    def is_new(rule: Rule) -> bool:
        names = set(rule["names"])
        if chosen and (rule["leverage"] or 0) < 0:
            return False
        return not names & used and all(names != set(other["names"]) for other in chosen)

    def turns_had(rule: Rule) -> int:
        return sum(other.get("segment") == rule.get("segment") for other in chosen)

    while True:
        [page] = rule_pages(result, table, _PAGE + limit, wanted, used=sorted(used), in_turns=is_segmented)
        left, before = page, len(chosen)
        while len(chosen) < limit and (left := list(filter(is_new, left))):
            chosen.append(min(left, key=turns_had))
            used |= set(chosen[-1]["names"]) - repeatable
        if len(chosen) in (limit, before) or len(page) < _PAGE + limit:
            return chosen


def label_table(result: Result) -> Table | None:
    """`item` and `label`, if the rules were mined with labels. A command that applies them keeps a copy of its own."""
    if not result.run["facts"].get("is_labelled"):
        return None
    return result.tables[next(name for name in result.run["tables"] if name in _OF_ITEMS or name.endswith("_labels"))]


def labels_of(result: Result, names: Sequence[str]) -> dict[str, str]:
    """The label of each item that has one of these names."""
    items = label_table(result) if names else None
    if items is None:
        return {}
    return dict(result.engine.fetch(f"{_STEPS}/labels", items=items, names=sorted(set(names))))


def items_named(result: Result, given: Sequence[object]) -> list[str]:
    """The text of each item that the names in an option stand for. A name that matches none stands for itself."""
    names, engine, run = list(map(str, given)), result.engine, result.run
    if not names:
        return []
    labels, own = label_table(result), [name for name in _OF_ITEMS if name in run["tables"]]
    table = result.tables[own[0] if own else "rule_scores"]
    with engine.tidied():
        items = table if own else engine.view("rule_items", f"{_STEPS}/rule_items", rules=table)
        named = find_items(engine, names, items, labels, has_columns=BasketRecipe.of(run).shape == "table")
        return sorted({*names, *(text for (text,) in engine.fetch(f"{_STEPS}/item_texts", items=named))})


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
    # The counts go to the engine as SQL text, which takes much memory to parse, so a long listing goes in batches.
    distinct = list(dict.fromkeys(margins))
    batches = (
        distinct[first : first + _RULES_TESTED_AT_ONCE] for first in range(0, len(distinct), _RULES_TESTED_AT_ONCE)
    )
    p_values = {
        row[:4]: row[4] for batch in batches for row in result.engine.fetch(f"{_STEPS}/p_values", margins=batch)
    }
    max_consequent = result.run["settings"].get("max_consequent", ANY_SIZE)

    @cache
    def log_level(size: int) -> float:
        level = log_significance_level(_CHANCE_RISK, size, max_consequent)
        return level - log(comb(max(result.run["distinct_items"], size), size))

    def is_doubtful(p_value: float, size: int) -> bool:
        return p_value > 0 and log(p_value) > log_level(size)

    return [
        is_doubtful(p_values.get(counts, 1), len(rule["names"])) for counts, rule in zip(margins, rules, strict=True)
    ]
