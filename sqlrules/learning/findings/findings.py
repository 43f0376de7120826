"""Measures groups on all rows, and keeps those that are distinct. For a change, it splits each into rate and mix."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.learning.conditions import Conjunction
from sqlrules.learning.findings.groups import Group, Quest, unusual_groups
from sqlrules.learning.histogram.amounts import Amounts
from sqlrules.learning.matching import own_predicates
from sqlrules.learning.weights import Weights

_STEPS = "learning/findings"
VALUE, IS_BASELINE, SOUGHT = "sqlrules_value", "sqlrules_is_baseline", "sqlrules_sought"
_CLEAR_DIFFERENCE = 3
"""A group's own mean must lie this many standard errors from that of the others, to be worth a sentence."""


class Side(NamedTuple):
    """Some rows of the segment that is explained, or of the baseline."""

    rows: float
    total: float

    @property
    def mean(self) -> float | None:
        return self.total / self.rows if self.rows > 0 else None

    def without(self, part: Side) -> Side:
        return Side(self.rows - part.rows, self.total - part.total)


@dataclass(frozen=True)
class Finding(Conjunction):
    p_value: float
    own: Side
    whole: Side
    own_baseline: Side
    whole_baseline: Side

    @property
    def rate(self) -> float:
        """The part of the overall change that is due to the change of the group's mean."""
        before, after = self.own_baseline.mean, self.own.mean
        return 0 if before is None or after is None else sum(self._shares) / 2 * (after - before)

    @property
    def mix(self) -> float:
        """The part that is due to the change of its share, since its mean is not that of the other rows."""
        others = _middle(self.whole.without(self.own), self.whole_baseline.without(self.own_baseline))
        return (self._shares[1] - self._shares[0]) * (_middle(self.own, self.own_baseline) - others)

    @property
    def impact(self) -> float:
        if self.whole_baseline.rows:
            return self.rate + self.mix
        return self.own.total - self.own.rows * self.whole.total / self.whole.rows

    @property
    def _shares(self) -> tuple[float, float]:
        return self.own_baseline.rows / self.whole_baseline.rows, self.own.rows / self.whole.rows


def _middle(*sides: Side) -> float:
    means = [side.mean for side in sides if side.mean is not None]
    return sum(means) / len(means) if means else 0


@dataclass(frozen=True)
class Explainer:
    """`table` has the features, the number VALUE, and the flag IS_BASELINE."""

    engine: Engine
    table: Table
    weights: Weights
    features: Sequence[Feature]
    quest: Quest
    is_binary: bool

    def unusual(self) -> list[Finding]:
        """The groups whose mean is unusually high or low."""
        target = Amounts.of(self.engine, self.table, VALUE, self.weights)
        groups = unusual_groups(self.engine, self.table, target, self.features, self.quest, self.is_binary)
        clear = (finding for finding in map(self._measured, groups) if self._stands_out(finding, target))
        return list(islice(self._distinct(clear), self.quest.limit))

    def changes(self) -> list[Finding]:
        """The groups that account for the change from the baseline, from one search by rate and one by mix."""
        target = Amounts.of(self.engine, self.table, VALUE, self.weights)
        everything = self.whole()
        by_rate = self._sought("rate", everything, target.mean)
        by_mix = (finding for finding in self._sought("mix", everything, 0) if self._stands_out(finding, target))
        # A group that is a whole side only restates the sides.
        findings = [
            each for each in (*by_rate, *by_mix) if each.own != each.whole and each.own_baseline != each.whole_baseline
        ]
        return list(islice(self._distinct(sorted(findings, key=lambda each: -abs(each.impact))), self.quest.limit))

    def whole(self) -> Finding:
        return self._measured(Group(Conjunction([]), 1))

    def _sought(self, what: str, everything: Finding, centre: float) -> list[Finding]:
        engine, quest = self.engine, replace(self.quest, alpha=self.quest.alpha / 2, starts_boldly=False)
        values = {"table": self.table, "what": what, "everything": everything, "centre": centre}
        table = engine.view(f"{what}_rows", f"{_STEPS}/sought", **values)
        target = Amounts.of(engine, table, SOUGHT, self.weights)
        groups = unusual_groups(engine, table, target, self.features, quest, is_binary=what == "mix")
        return [self._measured(group._replace(p_value=2 * group.p_value)) for group in groups]

    def _measured(self, group: Group) -> Finding:
        [predicate] = own_predicates(self.engine, [group.conjunction])
        sums = self.engine.fetch_one(f"{_STEPS}/sides", table=self.table, predicate=predicate, weights=self.weights)
        sides = (Side(rows or 0, total or 0) for rows, total in zip(sums[::2], sums[1::2], strict=True))
        return Finding(group.conjunction.conditions, group.p_value, *sides)

    def _stands_out(self, finding: Finding, target: Amounts) -> bool:
        """A later group may only correct the sum of earlier ones, and look ordinary by itself."""
        rows, total = map(sum, zip(finding.own, finding.own_baseline, strict=True))
        evidence, share = rows * self.weights.scale, rows / (finding.whole.rows + finding.whole_baseline.rows)
        error = target.deviation * math.sqrt(max(1 - share, 0) / evidence)
        return rows >= self.quest.min_rows and abs(total / rows - target.mean) > _CLEAR_DIFFERENCE * error > 0

    def _distinct(self, findings: Iterable[Finding]) -> Iterator[Finding]:
        """Without those that have much the same rows as an earlier one, or much the rows that it lacks."""
        kept: list[Finding] = []
        for finding in findings:
            predicate, *earlier = own_predicates(self.engine, [finding, *kept])
            if self._overlap(predicate, earlier) < self.quest.tuning.most_overlap:
                kept.append(finding)
                yield finding

    def _overlap(self, predicate: Sql, earlier: Sequence[Sql]) -> float:
        if not earlier:
            return 0
        overlaps = self.engine.fetch_one(f"{_STEPS}/overlaps", table=self.table, predicate=predicate, earlier=earlier)
        return float(max(overlaps))
