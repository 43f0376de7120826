"""Tells whether new rows look like those that a model was learnt from."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.learning.model import Model
from sqlrules.learning.rule_list import RuleList
from sqlrules.text import listed

_MOST_CATEGORIES = 255
"""In a column with more, new ones are to be expected."""
_LEAST_SHARE_UNSEEN = 0.01
# A share has moved if chance cannot explain the change, and the change is large enough to matter.
_LEAST_NATS, _LEAST_ODDS_RATIO, _LEAST_CHANGE = 10, 2, 0.01


class Census(NamedTuple):
    """What a table looks like to a model. That of the training rows is stored in the run's facts."""

    rows: float
    rules: Sequence[float]
    """The rows that each rule decides or, in a scorecard, fires on."""
    blanks: Mapping[str, int] = {}
    categories: Mapping[str, Mapping[str, int]] = {}
    """The rows with each value, for the text columns that have few."""

    @classmethod
    def of(cls, engine: Engine, model: Model, table: Table, columns: Mapping[str, Sql]) -> Census:
        """`columns` has the SQL for each column that the rules test."""
        predicates = [rule.sql(engine.dialect, columns) for rule in model.rules[:-1]]
        added_up = [] if isinstance(model, RuleList) else predicates
        *counts, rows = engine.fetch_one("learning/census", table=table, predicates=added_up, columns=columns.values())
        rules, blanks = [*counts[: len(added_up)], rows], dict(zip(columns, counts[len(added_up) :], strict=True))
        if isinstance(model, RuleList):
            decided: dict[int, int] = dict(engine.fetch("learning/lists/census", table=table, predicates=predicates))
            rules = [decided.get(place + 1, 0) for place in range(len(model.rules))]
        texts = dict.fromkeys(each.column for each in model.conditions if each.type == "text")
        categories: dict[str, dict[str, int]] = {
            name: dict(
                engine.fetch("learning/commonest_values", table=table, column=columns[name], most=_MOST_CATEGORIES)
            )
            for name in texts
        }
        return cls(rows, rules, blanks, categories)


def stored_census(model: Model, stored: Mapping[str, object] | None) -> Census:
    """A result without one, or whose rules were edited, still knows the rows of each rule."""
    census = Census._make(stored[name] for name in Census._fields) if stored else None
    if census and len(census.rules) == len(model.rules):
        return census
    return Census(model.rows, [rule.covered for rule in model.rules])


def signs_of_drift(training: Census, new: Census, recipe: TableRecipe) -> Iterator[str]:
    """A sentence for each."""
    if not new.rows:
        return
    for name in sorted(training.blanks.keys() & new.blanks.keys()):
        before, now = training.blanks[name], new.blanks[name]
        if _has_moved(before, training.rows, now, new.rows) or (1 < now == new.rows and 2 * before < training.rows):
            yield f"{name} is blank in {now / new.rows:.1%} of the rows, and was in {before / training.rows:.1%}."
    for name in sorted(training.categories.keys() & new.categories.keys()):
        spelled = str.casefold if name in recipe.variants else str
        known = set(map(spelled, training.categories[name]))
        unseen = {value: count for value, count in new.categories[name].items() if spelled(value) not in known}
        share = sum(unseen.values()) / new.rows
        if share >= _LEAST_SHARE_UNSEEN and len(training.categories[name]) < _MOST_CATEGORIES:
            yield (
                f"In {share:.1%} of the rows, {name} has a value that training never saw: {listed(unseen, 5)}. "
                f"It had {listed(training.categories[name], 5)}."
            )
    shares = enumerate(zip(training.rules, new.rules, strict=True), 1)
    if moved := [position for position, (was, now) in shares if _has_moved(was, training.rows, now, new.rows)]:
        yield f"The share of the rows has moved for rule {listed(moved)}."


def _has_moved(before: float, rows_before: float, now: float, rows_now: float) -> bool:
    cells = [(before, rows_before), (now, rows_now)]
    pooled = (before + now) / (rows_before + rows_now)
    nats = sum(
        count * math.log(count / (rows * expected))
        for part, rows in cells
        for count, expected in ((part, pooled), (rows - part, 1 - pooled))
        if count > 0
    )
    low, high = sorted(part / rows for part, rows in cells)
    return nats > _LEAST_NATS and high - low > _LEAST_CHANGE and high * (1 - low) > _LEAST_ODDS_RATIO * low * (1 - high)
