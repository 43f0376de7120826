"""The command `cluster`, which groups the rows of a table, and describes the groups."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from sqlrules import options
from sqlrules.clustering.descriptions import describe
from sqlrules.clustering.kmeans import KMeans
from sqlrules.clustering.nearest import CLUSTER_AXES, Centres
from sqlrules.clustering.space import Space, lay_out
from sqlrules.commands.shared.decision_listing import list_rules
from sqlrules.commands.shared.names import names_beside
from sqlrules.commands.shared.options import COLUMNS, RunOptions, ShowOptions
from sqlrules.commands.shared.run import Run
from sqlrules.data.features import Feature, choose_features
from sqlrules.data.letter_case import merge_categories
from sqlrules.data.tables import Records, read_table
from sqlrules.display import COUNT, PERCENT, Column, Grid, Summary
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError, OptionError
from sqlrules.learning.rule_list import DECISION_RULES, RuleList
from sqlrules.options import command
from sqlrules.reporting.clusters import described
from sqlrules.reporting.decision_rules import rules_grid
from sqlrules.sources.columns import find_column
from sqlrules.sources.options import SourceOptions
from sqlrules.store.result import Result
from sqlrules.text import counted, listed

CLUSTERS = "Clusters"
_TRAITS_IN_SUMMARY = 3
_RULES_IN_SUMMARY = 24


@dataclass(kw_only=True)
class ClusterOptions(RunOptions, SourceOptions):
    default_suffix, main_table = "clusters", "clusters"

    k: int | None = options.integer(
        "How many clusters to make. Default: as many as stand out, up to 20.", CLUSTERS, most=100
    )
    seed: int = options.integer("Draws other starting centres.", CLUSTERS, default=0, least=0)
    ignore: Sequence[str] = options.repeated("A column to leave out of the distances and rules.", COLUMNS, "COL")
    categorical: Sequence[str] = options.repeated(
        "A column whose values are names, whatever they look like.", COLUMNS, "COL"
    )
    keep_case: bool = options.flag("Keep categories apart that differ in letter case alone.", COLUMNS)
    log_scale: Sequence[str] = options.repeated(
        "A number to compare on a log scale. Default: those that are heavily skewed.", COLUMNS, "COL"
    )
    linear: Sequence[str] = options.repeated("A number to keep off the log scale, however skewed.", COLUMNS, "COL")


class ClusterResult(Result):
    """Has the tables `cluster_members`, `clusters`, `cluster_profiles`, `cluster_axes` and `decision_rules`."""

    def summary(self) -> Summary:
        if self.run["facts"].get("none_stand_out"):
            advice = "All rows are in cluster 1. --k N cuts them into N clusters all the same."
            return Summary(self._what_was_found("No clusters stand out"), advice)
        rule_list = RuleList.read(self.engine, self.tables[DECISION_RULES])
        *rules, default = enumerate(rule_list.rules, 1)
        hidden = rules[_RULES_IN_SUMMARY:]
        return Summary(
            self._what_was_found(f"Found {counted(self.run['clusters'], 'cluster')}"),
            self._profiles(),
            f"These rules give {PERCENT(rule_list.accuracy)} of the rows their cluster. The first that fires decides.",
            rules_grid([*rules[:_RULES_IN_SUMMARY], default]),
            f"sqlrules show lists the other {counted(len(hidden), 'rule')}." if hidden else "",
        )

    def listing(self, options: ShowOptions) -> Grid:
        return list_rules(self, options)

    def _what_was_found(self, verdict: str) -> str:
        facts = self.run["facts"]
        by = f", by {listed(facts['features'])}" if facts["features"] else ""
        logged = f" On a log scale: {listed(facts['log_scale'])}." if facts["log_scale"] else ""
        return f"{verdict} in {counted(self.run['rows'], 'row')}{by}.{logged}"

    def _profiles(self) -> Grid:
        sizes = [Column("cluster", COUNT), Column("rows", COUNT), Column("share", PERCENT)]
        rows: list[list[Any]] = []
        blank: list[Any] = [None] * 3
        for cluster in described(self):
            size = [cluster.number, cluster.size, cluster.size / self.run["rows"]]
            traits = [[each.inside, each.outside, each.description] for each in cluster.traits[:_TRAITS_IN_SUMMARY]]
            first, *others = traits or [blank]
            rows += [[*size, *first], *([*blank, *trait] for trait in others)]
        return Grid([*sizes, Column("inside", PERCENT), Column("outside", PERCENT), Column("typically")], rows)


@command(ClusterOptions)
def cluster(options: ClusterOptions) -> ClusterResult:
    """Group similar rows, and describe each group in rules.

    It runs k-means on numbers, dates and categories. Numbers are standardised, heavily skewed ones on a log scale,
    and ids are left out. Each cluster gets a profile of what is typical of it, and a short list of decision rules
    tells the clusters apart. predict and export give new rows the cluster with the nearest centre.

    Example:
        sqlrules cluster customers.csv
        sqlrules cluster customers.parquet --k 5 --ignore signup_date --categorical store

    In Python:
        >>> result = sqlrules.cluster("customers.csv", k=3, ignore="churned")
        >>> sizes = result.clusters.select("cluster, size").fetchall()
    """
    # Rows that have no id can be matched to their clusters by order alone.
    with Run("cluster", options) as run, run.engine.tuned(preserve_insertion_order=True):
        records = read_table(run, options, None, options.ignore, options.categorical)
        run.guess(**records.guesses)
        table, features = _rows_and_features(run, options, records)
        texts = [feature.name for feature in features if feature.type.is_text and not options.keep_case]
        recipe = replace(records.recipe_for(features), variants=merge_categories(run, table, texts))
        with _in_any_order(run.engine):
            space = _space(run, options, table, features)
            centres = _centres(run, options, table, space)
        members, centres, inertia = _members(run.engine, table, centres)

        run.stage("Describing the clusters")
        with _in_any_order(run.engine):
            profiles, rule_list = describe(run.engine, members, space.features, options.seed)
        clusters = _clusters(run, members, space)
        if options.k and clusters.rows < options.k:
            run.notice(
                f"Made {counted(clusters.rows, 'cluster')}, not {options.k}: the source has too few distinct rows."
            )
        tables = {
            "cluster_members": members,
            "clusters": clusters,
            "cluster_profiles": profiles,
            CLUSTER_AXES: centres.store(run.engine),
            DECISION_RULES: rule_list.store(run.engine),
        }
        facts = {
            "features": [feature.name for feature in space.features],
            "log_scale": space.log_scale,
            "inertia": inertia,
            "accuracy": rule_list.accuracy,
            "none_stand_out": options.k is None and clusters.rows == 1,
        }
        counts = {"rows": table.rows, "clusters": clusters.rows, "rules": len(rule_list.rules)}
        return run.finish(ClusterResult, tables, facts | recipe.as_facts(), {}, **counts)


@contextmanager
def _in_any_order(engine: Engine) -> Iterator[None]:
    """For the steps whose rows need no order. Each of their joins has its smaller side on the right."""
    with engine.tuned(preserve_insertion_order=False), engine.joins_as_written():
        yield


def _rows_and_features(run: Run, options: ClusterOptions, records: Records) -> tuple[Table, list[Feature]]:
    source = records.table
    names = names_beside(run, run.engine.columns(source), ["cluster"], "cluster_members")
    table = run.engine.create("source_rows", "clustering/source", table=source, names=names)
    if not table.rows:
        raise InputError("The source has no rows to cluster" + (" that meet --where." if options.where else "."))
    ignored = {find_column(names, name, "--ignore") for name in options.ignore}
    # Rules on a renamed column could not be applied to the source, and an earlier clustering is no trait of a row.
    left_out = [name for column, name in names.items() if column in ignored or name != column]
    return table, choose_features(run, table, left_out, options.categorical, cleanings=records.recipe.cleanings)


def _space(run: Run, options: ClusterOptions, table: Table, features: Sequence[Feature]) -> Space:
    columns = run.engine.columns(table)
    log_scale = {find_column(columns, name, "--log-scale") for name in options.log_scale}
    linear = {find_column(columns, name, "--linear") for name in options.linear}
    if others := [feature.name for feature in features if feature.kind != "number" and feature.name in log_scale]:
        raise OptionError(f"--log-scale is for numbers, not for {listed(others)}.")
    if both := sorted(log_scale & linear):
        raise OptionError(f"{listed(both)} is in both --log-scale and --linear. Choose one.")
    space = lay_out(run.engine, table, features, log_scale, linear)
    if flat := [f"{feature.name} (one value at most)" for feature in features if feature not in space.features]:
        run.notice(f"Left out {listed(flat)}.")
    if not space.features and run.engine.fetch_one("clustering/rows_differ", table=table)[0]:
        raise InputError("There is nothing to cluster by: every column is left out, or has one value in all rows.")
    if set(space.log_scale) - log_scale:
        run.guess(log_scale=space.log_scale)
    return space


def _centres(run: Run, options: ClusterOptions, table: Table, space: Space) -> Centres:
    run.stage("Finding clusters")
    means = KMeans.on(run.engine, table, space, options.seed, options.k)
    k = options.k or means.choose_k(space)
    if options.k is None:
        run.guess(k=k)
    run.announce_guesses()
    return Centres.within(space).at(means.fit(k))


def _members(engine: Engine, table: Table, centres: Centres) -> tuple[Table, Centres, float]:
    """The rows with their clusters, the centres in the clusters' order, and the rows' sum of squared distances."""
    nearest = centres.marked_distance(engine.dialect)
    assigned = engine.create(
        "assigned", "clustering/assign", table=table, columns=None, nearest=nearest, added="cluster"
    )
    engine.drop(table)
    by_size: dict[int, int] = dict(engine.fetch("clustering/by_size", assigned=assigned))
    members = engine.view("cluster_members", "clustering/members", assigned=assigned, by_size=list(by_size))
    places = [centres.places[cluster - 1] for cluster in by_size]
    return members, centres.at(places), sum(by_size.values()) / Space.unit**2


def _clusters(run: Run, members: Table, space: Space) -> Table:
    names = names_beside(run, [feature.name for feature in space.features], ["cluster", "size"], "clusters")
    return run.engine.create("clusters", "clustering/clusters", members=members, space=space, names=names)
