"""What cluster returns."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlrules.classification.result import list_rules, rules_grid
from sqlrules.classification.rule_list import DECISION_RULES, RuleList
from sqlrules.results.display import COUNT, PERCENT, Column, Grid, Summary
from sqlrules.results.options import ShowOptions
from sqlrules.results.result import Result
from sqlrules.text import counted, listed

_TRAITS_IN_SUMMARY = 3
_RULES_IN_SUMMARY = 24


class Trait(NamedTuple):
    column: str
    description: str
    inside: float
    outside: float


@dataclass(frozen=True)
class Cluster:
    number: int
    size: int
    centre: dict[str, Any]
    traits: list[Trait]


class ClusterResult(Result):
    """Has the tables `cluster_members`, `clusters`, `cluster_profiles` and `decision_rules`."""

    def summary(self) -> Summary:
        rule_list = RuleList.read(self.engine, self.tables[DECISION_RULES])
        *rules, default = enumerate(rule_list.rules, 1)
        hidden = rules[_RULES_IN_SUMMARY:]
        return Summary(
            self._what_was_found(),
            self._profiles(),
            f"These rules give {PERCENT(rule_list.accuracy)} of the rows their cluster. The first that fires decides.",
            rules_grid([*rules[:_RULES_IN_SUMMARY], default]),
            f"sqlrules show lists the other {counted(len(hidden), 'rule')}." if hidden else "",
        )

    def listing(self, options: ShowOptions) -> Grid:
        return list_rules(self, options)

    def _what_was_found(self) -> str:
        run, facts = self.run, self.run["facts"]
        found = f"Found {counted(run['clusters'], 'cluster')} in {counted(run['rows'], 'row')}"
        by = f", by {listed(facts['features'])}" if facts["features"] else ""
        logged = f" On a log scale: {listed(facts['log_scale'])}." if facts["log_scale"] else ""
        return f"{found}{by}.{logged}"

    def described(self) -> list[Cluster]:
        """Each cluster with its centre and profile, from the largest."""
        traits = self.engine.fetch("clustering/read_profiles", profiles=self.tables["cluster_profiles"])
        rows = self.engine.fetch("clustering/read_clusters", clusters=self.tables["clusters"])
        return [
            Cluster(
                number,
                size,
                dict(zip(self.run["facts"]["features"], centre, strict=True)),
                [Trait(*trait) for cluster, *trait in traits if cluster == number],
            )
            for number, size, *centre in (json.loads(row).values() for (row,) in rows)
        ]

    def _profiles(self) -> Grid:
        sizes = [Column("cluster", COUNT), Column("rows", COUNT), Column("share", PERCENT)]
        rows: list[list[Any]] = []
        blank: list[Any] = [None] * 3
        for cluster in self.described():
            size = [cluster.number, cluster.size, cluster.size / self.run["rows"]]
            traits = [[each.inside, each.outside, each.description] for each in cluster.traits[:_TRAITS_IN_SUMMARY]]
            first, *others = traits or [blank]
            rows += [[*size, *first], *([*blank, *trait] for trait in others)]
        return Grid([*sizes, Column("inside", PERCENT), Column("outside", PERCENT), Column("typically")], rows)
