"""The clusters are those of k-means, and the same however they are computed."""

import itertools
import random
from statistics import fmean, pstdev

import duckdb
import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlrules
from sqlrules.clustering.kmeans import KMeans
from sqlrules.clustering.space import lay_out
from tests.clustering.tables import blobs, clustered, customers, labels_of
from tests.learning.tables import on_engine


def inertia(columns, labels):
    """Numbers are standardised, and lie at their mean where missing. Each category value is an axis of 0 and 1."""
    axes = []
    for values in columns.values():
        known = [value for value in values if value is not None]
        if isinstance(known[0], str):
            axes += [[value == each for value in values] for each in set(values)]
        elif deviation := pstdev(known):
            mean = fmean(known)
            axes.append([0 if value is None else (value - mean) / deviation for value in values])
    groups = [
        [value for value, its in zip(axis, labels, strict=True) if its == label]
        for axis in axes
        for label in set(labels)
    ]
    return sum(sum(value**2 for value in group) - sum(group) ** 2 / len(group) for group in groups)


@pytest.mark.parametrize("threads", [1, 2])
def test_two_pairs(threads):
    result = clustered({"x": [0, 1, 10, 11]}, k=2, threads=threads)
    assert result.clusters.fetchall() == [(1, 2, 0.5), (2, 2, 10.5)]
    assert result.cluster_members.fetchall() == [(0, 1), (1, 1), (10, 2), (11, 2)]


def test_k_means_needs_only_an_engine_and_a_table():
    with on_engine(pyarrow.table({"x": [-3, -1, 1, 3], "unused": [0] * 4})) as (engine, rows, features):
        space = lay_out(engine, rows, features, log_scale=(), linear=())
        centres = KMeans.on(engine, rows, space, seed=0, k=2).fit(2)
    assert [x / space.unit * pstdev([-3, -1, 1, 3]) for (x,) in centres] == pytest.approx([-2, 2], abs=1e-3)


ROWS = st.tuples(st.integers(-9, 9), st.none() | st.integers(0, 3), st.sampled_from(["a", "b", "c"]))


@settings(derandomize=True, max_examples=8, deadline=None)
@given(st.lists(ROWS, min_size=3, max_size=6), st.integers(2, 3))
def test_no_partition_of_a_tiny_table_is_better(rows, k):
    columns = dict(zip("xyz", map(list, zip((10, 0, "a"), *rows, strict=True)), strict=True))
    result = clustered(columns, k=k, linear=["x", "y"])
    partitions = itertools.product(range(k), repeat=len(rows))
    best = min(inertia(columns, (0, *labels)) for labels in partitions)
    assert inertia(columns, labels_of(result)) == pytest.approx(best, abs=1e-3)
    assert result.run["facts"]["inertia"] == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize(("name", "k", "published"), [("iris", 3, 140.966), ("wine", 3, 1277.928)])
def test_the_known_optimum_of_standardised_public_tables(public_data, name, k, published):
    result = sqlrules.cluster(public_data / "tables" / f"{name}.csv", k=k, ignore="class")
    assert result.run["facts"]["inertia"] == pytest.approx(published, abs=0.01)


def test_inertia_is_within_a_percent_of_scikit_learn():
    kmeans = pytest.importorskip("sklearn.cluster").KMeans(6, n_init=10, random_state=0)
    columns = blobs([300] * 4, dimensions=4, spread=5)
    points = pyarrow.table(columns).to_pandas().apply(lambda values: values / values.std(ddof=0))
    assert inertia(columns, labels_of(clustered(columns, k=6))) < 1.01 * kmeans.fit(points).inertia_


@pytest.mark.parametrize("rows", [200, 70_000])
def test_row_order_and_threads_change_nothing(rows):
    table = pyarrow.table(customers(rows))
    shuffled = table.take(random.Random(1).sample(range(rows), rows))
    one, other = sqlrules.cluster(table, k=3, threads=1), sqlrules.cluster(shuffled, k=3, threads=2)
    for name in one.run["tables"]:
        assert getattr(one, name).order("all").fetchall() == getattr(other, name).order("all").fetchall()
    assert one.run["facts"] == other.run["facts"]


def test_a_few_far_rows_among_many_get_their_cluster_and_its_profile():
    rows = duckdb.connect().sql(
        "select range as id, if(id < 5, 500, id % 2 * 3) + id / 1e6 as x, hash(id) / 1e19 as y from range(90000)"
    )
    result = sqlrules.cluster(rows, k=4, linear="x")
    assert result.clusters.select("size").fetchall()[-1] == (5,)
    assert result.cluster_profiles.filter("cluster = 4").select("share_inside, share_outside").fetchall()[0] == (1, 0)
    assert result.decision_rules.filter("prediction = 4").select("covered, correct").fetchall() == [(5, 5)]
    assert result.cluster_members.select("id").fetchall() == [(number,) for number in range(90000)]


def test_the_guesses_pin_the_result():
    columns = customers(150)
    guessed = clustered(columns)
    assert guessed.run["settings"]["log_scale"] == ["spend"]
    assert labels_of(clustered(columns, **guessed.run["settings"])) == labels_of(guessed)
