"""Training, predict and the exported SQL give a row the same cluster: the one with the nearest centre."""

import datetime
import math
from functools import cache
from pathlib import Path

import duckdb
import jinja2
import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlrules
from tests.clustering.tables import awkward_rows, clustered, customers, labels_of


def predicted(result, rows):
    return [cluster for (cluster,) in sqlrules.predict(result, rows).predictions.select("prediction").fetchall()]


def exported(result, rows):
    return [
        cluster for (cluster,) in duckdb.from_arrow(rows).select(f"{sqlrules.export(result)} as cluster").fetchall()
    ]


def nearest_by_hand(result, row):
    """From `cluster_axes`, as the docs describe it."""
    place, centres = [], []
    for _, column, _, value, knee, mean, deviation, on_axis in result.cluster_axes.order("position").fetchall():
        cell = row[column]
        if mean is None:
            place.append(cell == value)
        elif cell is None:
            place.append(0)
        else:
            place.append(((math.copysign(math.log1p(abs(cell) / knee), cell) if knee else cell) - mean) / deviation)
        centres.append([coordinate / 65536 for coordinate in on_axis])
    distances = [math.dist(place, centre) for centre in zip(*centres, strict=True)]
    return 1 + distances.index(min(distances))


def test_new_rows_get_the_nearest_centre():
    result = clustered(customers(300), k=7)
    rows = pyarrow.table(customers(200, seed=1)).to_pylist()
    rows += [{"age": 40, "spend": -5.0, "plan": "unseen"}, {"age": 10**5, "spend": 1e300, "plan": None}]
    expected = [nearest_by_hand(result, row) for row in rows]
    assert len(set(expected)) == 7
    table = pyarrow.Table.from_pylist(rows)
    assert predicted(result, table) == exported(result, table) == expected


ROWS = st.fixed_dictionaries(
    {
        "count": st.none() | st.integers(-2, 2),
        "amount": st.none() | st.sampled_from([0.0, 0.1, 1.5, -40.0, 1e6, math.nan, math.inf]),
        "day": st.none() | st.dates(datetime.date(1960, 1, 1), datetime.date(2030, 1, 1)),
        "word": st.none() | st.sampled_from(["tea", "Tea", " tea ", "", "o'clock", "caf\u00e9", "cafe\u0301"]),
        "flag": st.none() | st.booleans(),
    }
)
FIRST = {"count": 3, "amount": 2.5, "day": datetime.date(2024, 2, 29), "word": "jam", "flag": True}


@settings(derandomize=True, max_examples=12, deadline=None)
@given(st.lists(ROWS, min_size=4, max_size=25), st.integers(1, 5), st.booleans())
def test_every_training_row_gets_its_own_cluster(rows, k, count_is_a_name):
    table = pyarrow.Table.from_pylist([FIRST, *rows])
    result = sqlrules.cluster(table, k=k, categorical=["count"] * count_is_a_name)
    assert predicted(result, table) == exported(result, table) == labels_of(result)


def test_a_tie_goes_to_the_centre_with_the_highest_coordinates():
    result, rows = clustered({"x": [0, 0, 10, 10]}, k=2), pyarrow.table({"x": [5, None]})
    assert predicted(result, rows) == exported(result, rows) == labels_of(result)[2:]


def test_an_unseen_value_alone_joins_the_commonest():
    result, rows = clustered({"plan": list("abbbcc")}, k=3), pyarrow.table({"plan": ["z", None]})
    assert predicted(result, rows) == exported(result, rows) == [1, 1]


def test_rows_that_are_all_alike_predict_their_one_cluster():
    result, rows = clustered({"x": [4, 4]}), pyarrow.table({"x": [9]})
    assert predicted(result, rows) == exported(result, rows) == [1]


def test_a_text_file_is_matched_to_the_columns_of_training(tmp_path):
    days = [datetime.date(2024, month, 1) for month in (1, 1, 1, 9, 9)]
    result = clustered({"plan": ["Free", "Free", "FREE", "Paid", "Paid"], "day": days, "seats": [1, 1, 2, 8, 9]}, k=2)
    (tmp_path / "new.csv").write_text("PLAN,Day,seats\n paid,,\nfree,,\n,2024-08-30 10:00:00,\n,,1\n")
    assert predicted(result, tmp_path / "new.csv") == [2, 1, 2, 1]
    with pytest.raises(sqlrules.InputError, match="seats, which the source lacks"):
        predicted(result, pyarrow.table({"plan": ["Free"], "day": days[:1]}))


@cache
def awkward():
    """A clustering of the first rows, and the clusters that predict gives to all."""
    rows = duckdb.sql(awkward_rows()).to_arrow_table()
    result = sqlrules.cluster(rows.slice(0, 60), k=6, ignore="n", categorical="store", log_scale="amount")
    clusters = predicted(result, rows)
    assert clusters[:60] == labels_of(result)
    assert exported(result, rows) == clusters
    return result, clusters


def dbt_query(dialect):
    model = jinja2.Template(sqlrules.export(awkward()[0], dbt="made", dialect=dialect)).render(ref=str)
    return f"create temporary view made as {awkward_rows()}; select prediction from ({model}) as scored order by n"


def test_the_dbt_model_agrees_with_predict():
    assert [cluster for (cluster,) in duckdb.connect().sql(dbt_query("duckdb")).fetchall()] == awkward()[1]


def test_postgres_agrees_with_predict(postgres):
    result, clusters = awkward()
    query = f"select {sqlrules.export(result, dialect='postgres')} from ({awkward_rows()}) as made order by n"
    for script in (query, dbt_query("postgres")):
        assert postgres(f"set timezone = 'Asia/Tokyo'; {script}") == list(map(str, clusters))


def test_a_clustering_stored_without_axes_predicts_by_its_rules():
    stored = Path(__file__).parent.parent / "results" / "format_1" / "clusters"
    with sqlrules.load(stored) as result:
        rows, labels = result.cluster_members.to_arrow_table(), labels_of(result)
    assert predicted(stored, rows) == exported(stored, rows) == labels
    assert "rule_position" in sqlrules.predict(stored, rows).predictions.columns


@pytest.mark.parametrize("change", ["type = 'double); drop table x; --'", "centres = null", "deviation = 0"])
def test_axes_that_were_tampered_with_are_refused(tmp_path, change):
    path = tmp_path / "groups.duckdb"
    clustered({"x": [0, 1, 10, 11]}, k=2, out=path).close()
    with duckdb.connect(path) as connection:
        connection.execute(f"update cluster_axes set {change}")
    with pytest.raises(sqlrules.InputError, match="cluster_axes holds an axis that sqlrules did not write"):
        sqlrules.export(path)
