"""Sums up a result of `compare`."""

from sqlrules.display import PERCENT, RATIO, Column, Grid, Summary
from sqlrules.engine.base import Row
from sqlrules.reporting.association.highlights import labels_of
from sqlrules.store.result import Result
from sqlrules.text import counted, listed

_STEPS = "reporting/changes"
_SHOWN, _LOOKED_AT = 8, 500


def summary(result: Result) -> Summary:
    run = result.run
    tally: dict[str, int] = dict(result.engine.fetch(f"{_STEPS}/tally", rules=result.tables["rule_changes"]))
    moved = tally.get("stronger", 0) + tally.get("weaker", 0)
    blocks = [_rules(result) if moved else "", _items(result), _named(result, "new"), _named(result, "vanished")]
    return Summary(
        f"Compared {counted(run['segments'] - 1, 'segment')} with {run['facts']['baseline']}, on "
        f"{counted(run['rule_changes'], 'rule')}. {tally.get('stronger', 0):,} got stronger and "
        f"{tally.get('weaker', 0):,} weaker. In {tally.get('volume', 0):,}, only the items' sales changed.",
        *(blocks if any(blocks) else ["Nothing differs beyond chance."]),
    )


def _rules(result: Result) -> Grid:
    """One change shows in both directions, and in every longer rule that holds it, so no item is named twice."""
    chosen: list[Row] = []
    used: set[tuple[str, str]] = set()
    for row in result.engine.fetch(f"{_STEPS}/rules", rules=result.tables["rule_changes"], limit=_LOOKED_AT):
        items = {(row[0], item) for item in (*row[1], *row[2])}
        if len(chosen) < _SHOWN and not items & used:
            chosen.append(row)
            used |= items
    labels = labels_of(result, [item for _, item in used])

    def worded(*sides: list[str]) -> str:
        return " → ".join(" + ".join(labels.get(item, item) for item in side) for side in sides)

    columns = [Column("segment"), Column("rule"), Column("change"), Column("lift was", RATIO), Column("is", RATIO)]
    rows = [[segment, worded(left, right), *figures] for segment, left, right, *figures in chosen]
    return Grid([*columns, Column("confidence was", PERCENT), Column("is", PERCENT)], rows, "How items go together")


def _items(result: Result) -> Grid | str:
    columns = [Column("segment"), Column("item"), Column("support was", "{:.2%}".format), Column("is", "{:.2%}".format)]
    rows = _changed_items(result, None)
    return Grid(columns, [row[:-1] for row in rows], "How much they sell") if rows else ""


def _named(result: Result, kind: str) -> str:
    if not (rows := _changed_items(result, kind)):
        return ""
    names = [label + f" (in {segment})" * (result.run["segments"] > 2) for segment, label, *_ in rows]
    others = rows[0][-1] - len(rows)
    return f"{kind.capitalize()}: {listed(names, _SHOWN)}{f' and {others:,} more' * bool(others)}."


def _changed_items(result: Result, kind: str | None) -> list[Row]:
    return result.engine.fetch(f"{_STEPS}/items", items=result.tables["item_changes"], kind=kind, limit=_SHOWN)
