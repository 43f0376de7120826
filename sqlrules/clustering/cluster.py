"""The cluster command."""

import math
from collections.abc import Iterable, Sequence

from sqlrules.classification.classes import Classes
from sqlrules.classification.fit import Method, learn_rules
from sqlrules.classification.rule_list import DECISION_RULES
from sqlrules.clustering.kmeans import KMeans
from sqlrules.clustering.options import ClusterOptions
from sqlrules.clustering.profiles import profile_clusters
from sqlrules.clustering.result import ClusterResult
from sqlrules.clustering.space import Axis, Space, lay_out, with_ranges
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.inputs.columns import find_column
from sqlrules.inputs.features import Feature, choose_features
from sqlrules.inputs.sources import read_table
from sqlrules.options import command
from sqlrules.results.names import names_beside
from sqlrules.results.run import Run
from sqlrules.text import counted, listed

_RULES_PER_CLUSTER, _CONDITIONS_PER_RULE = 3, 3


@command(ClusterOptions)
def cluster(options: ClusterOptions) -> ClusterResult:
    """Group similar rows, and describe each group in rules.

    It runs k-means on numbers, dates and categories. Numbers are standardised, heavily skewed ones on a log scale,
    and ids are left out. Each cluster gets a profile of what is typical of it, and a short list of decision rules
    tells the clusters apart, so predict and export work on the result.

    Example:
        sqlrules cluster customers.csv
        sqlrules cluster customers.parquet --k 5 --ignore signup_date --categorical store
    """
    with Run("cluster", options) as run:
        engine = run.engine
        table, features = _rows_and_features(run, options)
        space = _space(run, options, table, features)
        members, inertia = _members(run, options, table, space)
        run.announce_guesses()

        run.stage("Describing the clusters")
        classes = Classes.of(engine, members, "cluster")
        method = Method(max_rules=_RULES_PER_CLUSTER * len(classes.values), max_conditions=_CONDITIONS_PER_RULE)
        rule_list = learn_rules(run, members, classes, features, method)
        tables = {
            "cluster_members": members,
            "clusters": _centres(run, members, features),
            "cluster_profiles": profile_clusters(engine, members, classes, features),
            DECISION_RULES: rule_list.store(engine),
        }
        facts = {
            "features": [feature.name for feature in features],
            "log_scale": [axis.feature.name for axis in space.numbers if axis.knee],
            "inertia": inertia,
            "accuracy": rule_list.accuracy,
        }
        counts = {"rows": members.rows, "clusters": len(classes.values), "rules": len(rule_list.rules)}
        return run.finish(ClusterResult, tables, facts, {}, **counts)


def _rows_and_features(run: Run, options: ClusterOptions) -> tuple[Table, list[Feature]]:
    source = read_table(run, options, text=[*options.categorical, *options.ignore])
    names = names_beside(run, run.engine.columns(source), ["cluster"], "cluster_members")
    table = run.engine.create("source_rows", "clustering/source", table=source, names=names)
    if not table.rows:
        raise InputError("The source has no rows to cluster" + (" that meet --where." if options.where else "."))

    def renamed(given: Iterable[str], flag: str) -> list[str]:
        return [names[find_column(names, name, flag)] for name in given]

    # Rules on a renamed column could not be applied to the source, and an earlier clustering is no trait of a row.
    earlier = [name for column, name in names.items() if name != column]
    ignored = [*renamed(options.ignore, "--ignore"), *earlier]
    features = choose_features(run, table, ignored, renamed(options.categorical, "--categorical"))
    return table, features


def _space(run: Run, options: ClusterOptions, table: Table, features: Sequence[Feature]) -> Space:
    numbers = [feature.name for feature in features if feature.kind == "number"]
    log_scale = {find_column(numbers, name, "--log-scale") for name in options.log_scale}
    linear = {find_column(numbers, name, "--linear") for name in options.linear}
    if both := sorted(log_scale & linear):
        raise OptionError(f"{listed(both)} is in both --log-scale and --linear. Choose one.")
    space = lay_out(run.engine, table, features, log_scale, linear)
    if not space.dimensions:
        raise InputError("There is nothing to cluster by: every column is left out, or has one value in all rows.")
    logged = [axis.feature.name for axis in space.numbers if axis.knee]
    if set(logged) - log_scale:
        run.guess(log_scale=logged)
    return space


def _members(run: Run, options: ClusterOptions, table: Table, space: Space) -> tuple[Table, float]:
    """The rows with their clusters, and the sum of their squared distances from the centres."""
    engine = run.engine
    run.stage("Finding clusters")
    points = engine.create("points", "clustering/points", table=table, space=space)
    means = KMeans(engine, points, space.dimensions, options.seed)
    k = options.k or means.choose_k()
    fit = means.fit(min(k, points.rows))
    if options.k is None:
        run.guess(k=k)
    elif len(fit.by_size) < k:
        run.notice(f"Made {counted(len(fit.by_size), 'cluster')}, not {k}: the source has too few distinct rows.")
    engine.drop(points)
    columns = list(engine.columns(table))
    members = engine.create("cluster_members", "clustering/members", table=table, columns=columns, space=space, fit=fit)
    engine.drop(table)
    return members, fit.inertia / space.unit**2


def _centres(run: Run, members: Table, features: Sequence[Feature]) -> Table:
    axes = with_ranges(run.engine, members, [Axis(feature) for feature in features if feature.kind != "category"])
    # A power of two turns each number into a 62-bit integer, whose sums are exact.
    exponents = {axis.feature: math.frexp(max(-axis.low, axis.high))[1] for axis in axes}
    return run.engine.create(
        "clusters",
        "clustering/clusters",
        members=members,
        features=features,
        factors={feature: 2.0 ** min(62 - exponent, 1000) for feature, exponent in exponents.items()},
        names=names_beside(run, [feature.name for feature in features], ["cluster", "size"], "clusters"),
    )
