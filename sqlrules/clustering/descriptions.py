"""Describes the clusters. Conditions are found on a sample of the members, and then counted on all of them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from sqlrules.clustering.profiles import find_traits, store_profiles
from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.lists.fit import Method, learn_rules
from sqlrules.learning.outcomes import count_outcomes
from sqlrules.learning.rule_list import DecisionRule, RuleList

_SAMPLE_ROWS, _LEAST_PER_CLUSTER = 3_000, 150
_RULES_PER_CLUSTER, _CONDITIONS_PER_RULE = 3, 3


def describe(engine: Engine, members: Table, features: Sequence[Feature], seed: int) -> tuple[Table, RuleList]:
    """The table `cluster_profiles`, and the rules that tell the clusters apart."""
    sample = engine.create(
        "described",
        "clustering/member_sample",
        members=members,
        columns=["cluster", *(feature.name for feature in features)],
        size=_SAMPLE_ROWS,
        least=_LEAST_PER_CLUSTER,
        seed=seed,
    )
    classes = Classes.of(engine, sample, "cluster")
    profiles = store_profiles(engine, members, find_traits(engine, sample, classes, features))
    most_rules = _RULES_PER_CLUSTER * len(classes.values)
    method = Method(max_rules=most_rules, max_conditions=_CONDITIONS_PER_RULE, seed=seed, quick=True)
    learnt = learn_rules(engine, sample, classes, features, method)
    outcomes = count_outcomes(engine, learnt, members, "cluster")
    return profiles, replace(learnt, rules=list(map(_recounted, learnt.rules, outcomes)))


def _recounted(rule: DecisionRule, outcomes: Counter[int]) -> DecisionRule:
    counts = {cluster: outcomes[cluster] for cluster in sorted(rule.class_counts)}
    if not outcomes:
        return replace(rule, class_counts=counts)
    commonest = max(counts, key=counts.__getitem__)
    return DecisionRule(rule.conditions, commonest, counts, counts[commonest] / outcomes.total())
