"""Sums up and lists a result of `sequences`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlrules.data.spans import days_in_words
from sqlrules.display import COUNT, PERCENT, RATIO, Column, Grid
from sqlrules.errors import OptionError
from sqlrules.patterns.names import find_items
from sqlrules.reporting.association.highlights import label_table, labels_of
from sqlrules.reporting.association.listing import PagedGrid, pages_of
from sqlrules.store.result import Result
from sqlrules.text import counted, listed

_STEPS = "reporting/sequences"
_NEW, _REPEATS, _LOOKED_AT = 8, 4, 500
_NOT_MEASURES = ("segment", "steps", "antecedent", "consequent", "rule", "is_repeat")
Found = dict[str, Any]
"""A row of `sequence_rules` or of `sequences`."""


@dataclass(frozen=True)
class Order:
    """With no measure, rules go by how many sequences they hold beyond chance, and patterns by their count."""

    measure: str | None = None
    ascending: bool = False


def what_was_found(result: Result) -> str:
    run = result.run
    if not run["baskets"]:
        return "The source holds no sequences."
    found = counted(run["sequences"], "pattern")
    found += f" and {counted(run['sequence_rules'], 'rule')}" if "sequence_rules" in run else ""
    where = f"{counted(run['baskets'], 'sequence')} of {counted(run['distinct_items'], 'item')}"
    if "segments" in run:
        return f"Found {found} in {where}, over {counted(run['segments'], 'segment')}."
    share = f"{100 * run['min_count'] / run['baskets']:.3g}%"
    return f"Found {found} in {where}. Each is in {counted(run['min_count'], 'sequence')} ({share}) or more."


def highlights(result: Result) -> list[Grid]:
    if not result.run.get("sequence_rules"):
        [patterns] = _pages(result, "sequences", _NEW)
        return [_patterns_grid(result, patterns, "Commonest patterns")] if patterns else []
    grids = []
    for title, is_repeat, most in (("What comes next", False, _NEW), ("What comes again", True, _REPEATS)):
        [rules] = _pages(result, "sequence_rules", _LOOKED_AT, is_repeat=is_repeat)
        if chosen := _varied(rules, most):
            grids.append(_rules_grid(result, chosen, title))
    return grids


def cautions(result: Result) -> list[str]:
    run, sentences = result.run, []
    if run["facts"]["dropped_ties"]:
        sentences.append("Too many patterns tied, so the minimum count went up by one. --max-steps makes fewer.")
    if run["baskets"] and run.get("sequence_rules") == 0:
        sentences.append(
            "No step follows another that often, so there is no rule. Try a lower --min-count or --min-confidence, "
            "and check that a sequence has lines of several times."
        )
    return sentences


def listing(result: Result, limit: int | None, names: Sequence[object], order: Order, as_table: bool) -> Grid:
    name = "sequence_rules" if "sequence_rules" in result.tables else "sequences"
    columns = list(result.engine.columns(result.tables[name]))
    if order.measure:
        order, known = (
            Order(order.measure.lower(), order.ascending),
            [each for each in columns if each not in _NOT_MEASURES],
        )
        if order.measure not in known:
            raise OptionError(f"--sort must be one of {listed(known)}, not {order.measure!r}.")
    pages = _pages(result, name, limit, _items_named(result, names), order)
    if not as_table:
        return PagedGrid(list(map(Column, columns)), [], pages=([list(row.values()) for row in page] for page in pages))
    rows = [row for page in pages for row in page]
    return (_patterns_grid if name == "sequences" else _rules_grid)(result, rows)


def _items_named(result: Result, given: Sequence[object]) -> list[str]:
    names, engine = list(map(str, given)), result.engine
    if not names:
        return []
    with engine.tidied():
        items = engine.view("items", f"{_STEPS}/items", sequences=result.tables["sequences"])
        named = find_items(engine, names, items, label_table(result), has_columns=False)
        return sorted({*names, *(text for (text,) in engine.fetch("reporting/association/item_texts", items=named))})


def _pages(
    result: Result,
    name: str,
    limit: int | None,
    wanted: Sequence[str] = (),
    order: Order = Order(),
    is_repeat: bool | None = None,
) -> Iterator[list[Found]]:
    table = result.tables[name]
    columns = list(result.engine.columns(table))
    values = {"table": table, "columns": columns, "wanted": wanted, "sorting": order, "is_repeat": is_repeat}
    for page in pages_of(result.engine, f"{_STEPS}/listing", limit, **values):
        yield [dict(zip(columns, row, strict=False)) for row in page]


def _varied(rules: list[Found], most: int) -> list[Found]:
    """The first rules that each start and end with other items than those before, in their segment."""
    chosen: list[Found] = []
    used: set[str] = set()
    for rule in rules:
        ends = {repr((rule.get("segment"), *end)) for end in enumerate([rule["antecedent"][0], rule["consequent"]])}
        if len(chosen) < most and not ends & used and (rule["lift"] > 1 or not chosen or rule["is_repeat"]):
            chosen.append(rule)
            used |= ends
    return chosen


def _rules_grid(result: Result, rules: list[Found], title: str = "") -> Grid:
    gap = days_in_words if result.run["facts"]["gaps_are_days"] else "{:,.10g}".format
    shown = {
        "rule": Column("rule"),
        "confidence": Column("confidence", PERCENT),
        "median_gap": Column("typically after", gap),
        "count": Column("count", COUNT),
        "lift": Column("lift", RATIO),
    }
    shown = ({"segment": Column("segment")} if "segments" in result.tables else {}) | shown
    return Grid(list(shown.values()), [[rule[name] for name in shown] for rule in rules], title)


def _patterns_grid(result: Result, patterns: list[Found], title: str = "") -> Grid:
    labels = labels_of(result, [str(item) for row in patterns for step in row["steps"] for item in step])

    def worded(steps: list[list[object]]) -> str:
        return " → ".join(" + ".join(labels.get(str(item), str(item)) for item in step) for step in steps)

    leading = ["segment"] * ("segments" in result.tables)
    columns = [*map(Column, [*leading, "steps"]), Column("count", COUNT), Column("support", "{:.2%}".format)]
    rows = [[*(row[name] for name in leading), worded(row["steps"]), row["count"], row["support"]] for row in patterns]
    return Grid(columns, rows, title)
