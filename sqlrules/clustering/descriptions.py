"""Describes the clusters. Conditions are found on a sample of the members, and then counted on all of them."""

from collections.abc import Sequence
from dataclasses import replace

from sqlrules.clustering.profiles import find_traits, store_profiles
from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.learning.fit import learn_model
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.method import Method
from sqlrules.learning.refit import counted_list
from sqlrules.learning.rule_list import RuleList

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
    *rules, _ = learn_model(engine, sample, classes, features, method).rules
    clusters = replace(classes, values=sorted(classes.values)).recounted(engine, members)
    return profiles, counted_list(engine, members, clusters, [rule.conditions for rule in rules], method)
