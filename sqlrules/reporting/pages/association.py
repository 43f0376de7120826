"""The page of association rules."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from sqlrules.engine.quoting import Table
from sqlrules.reporting.association import highlights, summary
from sqlrules.reporting.association.highlights import Rule
from sqlrules.reporting.pages.page import Page, Selection, with_plotly
from sqlrules.store.result import Result
from sqlrules.text import printable

_HEADLINES = 6
_RULES_PER_ITEM = 10
_TOP_MEASURES = ("excess", "lift", "confidence", "support")
_MEASURES = ("count", "support", "confidence", "lift", "excess", "consequent_value")


def association_page(result: Result, selection: Selection) -> Page:
    is_mined = "rules" in result.tables
    table = result.tables["rules" if is_mined else "rule_scores"]
    asked = [str(item).strip() for item in selection.with_]
    wanted = highlights.items_named(result, selection.with_)
    top = selection.limit // 10
    total, rules = _selection(result, table, wanted, selection.limit, top)
    worth_reading = highlights.worth_reading(result, table, _HEADLINES, wanted)
    headlines = [rule for rule in worth_reading if rule["count"] and rule["lift"] > 1]
    on_page = headlines + rules
    labels = _labels(result, on_page)
    for rule, doubtful in zip(on_page, highlights.could_be_chance(result, on_page), strict=True):
        rule["doubtful"] = doubtful
    segments = sorted({rule["segment"] for rule in rules if "segment" in rule}, key=lambda name: (name is None, name))
    values = {
        "is_mined": is_mined,
        "asked": asked,
        "total": total,
        "shown": len(rules),
        "top": top,
        "headlines": headlines,
        "sides_of": highlights.sides_of,
        "labels": labels,
        "segments": segments,
        "has_value": bool(rules) and "consequent_value" in rules[0],
        "why_empty": summary.why_empty(result) if is_mined else "",
        "notes": [*summary.about_items(result), *summary.cautions(result)] if is_mined else [],
    }
    scripts = ["rule_table.js", *with_plotly("rule_scatter.js", "network_layout.js", "item_network.js")]
    return Page("association.html", values, scripts if rules else [], _packed(rules, labels, segments))


def _selection(result: Result, table: Table, wanted: Sequence[str], limit: int, top: int) -> tuple[int, list[Rule]]:
    """How many rules hold a wanted item, and those of them that go on the page."""
    engine = result.engine
    with engine.tidied():
        segmented = "segment" in engine.columns(table)
        keyed = engine.view("keyed_rules", "reporting/keyed", rules=table, wanted=wanted, segmented=segmented)
        rows = engine.fetch(
            "reporting/selection",
            rules=keyed,
            segmented=segmented,
            measures=_TOP_MEASURES,
            top=top,
            per_item=_RULES_PER_ITEM,
            limit=limit,
        )
        total = engine.count(keyed)
        columns = engine.columns(keyed)
    return total, [dict(zip(columns, row, strict=True)) for row in rows]


def _labels(result: Result, rules: Sequence[Rule]) -> dict[str, str]:
    """What each item is called, in the order of the alphabet. Items that share a label show their names too."""
    names = sorted({name for rule in rules for name in rule["names"]})
    stored = highlights.labels_of(result, names)
    labels = {name: stored.get(name, name) for name in names}
    uses = Counter(labels.values())
    distinct = {name: printable(label if uses[label] == 1 else f"{label} ({name})") for name, label in labels.items()}
    return dict(sorted(distinct.items(), key=lambda pair: pair[1].casefold()))


def _packed(rules: Sequence[Rule], labels: dict[str, str], segments: Sequence[Any]) -> dict[str, Any]:
    """The rules for the page's scripts, with each item and segment as its place in a list."""
    item_places = {name: place for place, name in enumerate(labels)}
    segment_places = {segment: place for place, segment in enumerate(segments)}

    def packed(rule: Rule) -> dict[str, Any]:
        antecedent, consequent = ([item_places[name] for name in side] for side in highlights.sides_of(rule))
        return {
            "antecedent": antecedent,
            "consequent": consequent,
            "segment": segment_places.get(rule.get("segment")),
            "doubtful": rule["doubtful"],
        } | {name: _number(rule[name]) for name in _MEASURES if name in rule}

    items = [{"name": name, "label": label} for name, label in labels.items()]
    return {"items": items, "rules": [packed(rule) for rule in rules]}


def _number(value: Any) -> float | None:
    return float(value) if value is not None and math.isfinite(value) else None
