"""Without --k, a table gets as many clusters as it has groups, and is told when it has none."""

import numpy
import pyarrow
import pytest

import sqlrules
from tests.clustering.tables import blobs, clustered, labels_of


def columns_of(matrix):
    return {f"x{axis}": values for axis, values in enumerate(matrix.T)}


@pytest.mark.parametrize("groups", [2, 3, 5])
def test_clear_groups_are_counted(groups):
    result = clustered(blobs([40] * groups, dimensions=groups))
    assert result.run["settings"]["k"] == groups
    assert result.clusters.select("size").fetchall() == [(40,)] * groups


@pytest.mark.parametrize(("groups", "rows"), [(12, 600), (20, 6000)])
def test_many_groups_are_counted(groups, rows):
    group = numpy.arange(rows) % groups
    points = numpy.stack([group % 4, group // 4], axis=1) + numpy.random.default_rng(0).normal(0, 0.08, (rows, 2))
    result = clustered(columns_of(points))
    assert result.run["clusters"] == len(set(zip(group, labels_of(result), strict=True))) == groups


def test_a_far_row_hides_no_groups():
    columns = {name: [*values, 300] for name, values in blobs([60, 60]).items()}
    assert clustered(columns, linear=list(columns)).clusters.select("size").fetchall() == [(60,), (60,), (1,)]


def test_categories_that_go_together_are_groups():
    chance = numpy.random.default_rng(0)
    answers = (numpy.arange(400)[:, None] % 2 == 0) ^ (chance.uniform(size=(400, 6)) < 0.05)
    assert clustered(columns_of(answers)).run["clusters"] == 2


SHAPELESS = {
    "uniform": lambda chance: chance.uniform(size=(3000, 2)),
    "small and wide": lambda chance: chance.normal(size=(40, 30)),
    "correlated": lambda chance: chance.normal(size=(500, 3)) @ [[1, 1, 1], [0, 0.2, 0], [0, 0, 0.5]],
    "amounts": lambda chance: chance.lognormal(3, 1, (1000, 2)),
    "gains and losses": lambda chance: chance.lognormal(3, 1, (1000, 2)) - 20,
    "counts": lambda chance: chance.poisson([0.2, 1, 3], (1000, 3)),
    "flags": lambda chance: (chance.uniform(size=(1000, 5)) < [0.5, 0.3, 0.1, 0.5, 0.7]).astype(int),
    "categories": lambda chance: chance.choice(list("abcd"), (1000, 3)),
}


@pytest.mark.parametrize("shape", SHAPELESS)
@pytest.mark.sampled(2)
def test_rows_without_groups_get_one_cluster(shape):
    result = clustered(columns_of(SHAPELESS[shape](numpy.random.default_rng(0))))
    assert set(labels_of(result)) == {1}
    assert repr(result).startswith("No clusters stand out in")


def test_a_result_without_groups_serves_every_command(cli):
    columns = blobs([150], dimensions=3)
    assert clustered(columns, k=4).run["clusters"] == 4
    assert repr(clustered(columns, k=1)).startswith("Found 1 cluster in")
    clustered(columns, out="none.duckdb").close()
    assert "otherwise" in cli("show", "none.duckdb").out
    assert "No clusters stand out" in sqlrules.report("none.duckdb").read_text()
    predicted = sqlrules.predict("none.duckdb", pyarrow.table(columns)).predictions
    assert predicted.select("prediction").fetchall() == [(1,)] * 150


@pytest.mark.parametrize("name", ["iris", "wine"])
def test_public_tables_get_their_three_kinds(public_data, name):
    assert sqlrules.cluster(public_data / "tables" / f"{name}.csv", ignore="class").run["clusters"] == 3
