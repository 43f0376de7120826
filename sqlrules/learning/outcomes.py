"""Compares a model's predictions with the truth."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import InputError
from sqlrules.learning.histogram.amounts import Amounts
from sqlrules.learning.histogram.classes import MOST_CLASSES, match_class
from sqlrules.learning.matching import own_predicates
from sqlrules.learning.model import Model
from sqlrules.learning.rule_list import RuleList
from sqlrules.learning.scores import Group, Misses, amount_scores, class_scores
from sqlrules.learning.weights import UNWEIGHTED, Weights


@dataclass(frozen=True)
class Outcomes:
    """What a model made of some rows. The outcomes of several folds can be added."""

    groups: Sequence[Group] = ()
    """For classes. A list has one group for each rule."""
    misses: Sequence[Misses] = ()
    """For an amount."""

    def __add__(self, other: Outcomes) -> Outcomes:
        return Outcomes([*self.groups, *other.groups], [*self.misses, *other.misses])

    def scores(self, model: Model) -> dict[str, Any]:
        if self.misses:
            return amount_scores(self.misses)
        counts = model.class_counts
        ranked = model.ranked_class if isinstance(model, RuleList) else model.positive
        return class_scores(self.groups, max(counts, key=counts.__getitem__), ranked)


def outcomes_of(
    engine: Engine,
    model: Model,
    table: Table,
    target: str,
    weights: Weights = UNWEIGHTED,
    predicates: Sequence[Sql] | None = None,
) -> Outcomes:
    """Every row must have a target. `predicates` default to the rules' own. Rows are counted in the user's weights."""
    predicates = own_predicates(engine, model.rules[:-1]) if predicates is None else predicates

    def counts(template: str) -> Mapping[Any, Mapping[Any, float]]:
        verdict = engine.render(template, card=model, predicates=predicates)
        found = count_by_verdict(engine, table, verdict, target, list(model.class_counts), weights)
        return {key: {value: weights.as_given(rows) for value, rows in each.items()} for key, each in found.items()}

    if isinstance(model, RuleList):
        by_rule = counts("learning/lists/position")
        return Outcomes(model.groups([by_rule.get(place + 1, {}) for place in range(len(model.rules))]))
    if not model.is_amount:
        return Outcomes(
            [Group(*model.verdict(key), each) for key, each in counts("learning/scorecards/points").items()]
        )
    truth = Amounts.of(engine, table, target, weights)
    sums = engine.fetch_one("learning/scorecards/errors", table=table, target=truth, card=model, predicates=predicates)
    rows = weights.as_given(truth.rows)
    absolute, squared = (each * rows / truth.rows for each in sums)
    return Outcomes(misses=[Misses(absolute, squared, rows, truth.mean, truth.variance)])


def count_by_verdict(
    engine: Engine, table: Table, verdict: Sql, target: str, known: Sequence[Any], weights: Weights
) -> dict[Any, dict[Any, float]]:
    """The rows of evidence for each value of `verdict`, by true class. A class that is not `known` stays text."""
    counts = engine.fetch("learning/outcomes", table=table, target=target, verdict=verdict, weights=weights)
    spellings = {text for _, text, _ in counts}
    if len(spellings) > 2 * MOST_CLASSES:
        raise InputError(f"--target: {target} has {len(spellings):,} different values, too many for classes.")
    labels = {text: match_class(known, text) for text in spellings}
    found: dict[Any, dict[Any, float]] = defaultdict(lambda: defaultdict(int))
    for key, text, count in counts:
        label = labels[text]
        found[key][text if label is None else known[label]] += count
    return found
