"""Which columns count, on what scale, and what odd tables and options get."""

import datetime
import math
from decimal import Decimal
from pathlib import Path

import duckdb
import pytest

import sqlrules
from tests.clustering.tables import clustered, labels_of

PAIRS = [0, 1, 10, 11]


def test_a_skewed_number_goes_on_a_log_scale_in_any_unit():
    spend = [1 + step / 50 for step in range(50)] + [100 + 2 * step for step in range(40)] + [3000]
    for unit in (1, 1e-6):
        result = clustered({"spend": [value * unit for value in spend]}, k=2)
        assert labels_of(result) == [1] * 50 + [2] * 41
    assert labels_of(clustered({"spend": spend}, k=2, linear="SPEND")) == [1] * 90 + [2]


def test_ids_and_ignored_columns_are_kept_but_not_compared(caplog):
    result = clustered({"user_id": [1, 9, 2, 8], "noise": [0, 99, 0, 99], "x": PAIRS}, k=2, ignore="Noise")
    assert result.cluster_members.fetchall() == [(1, 0, 0, 1), (9, 99, 1, 1), (2, 0, 10, 2), (8, 99, 11, 2)]
    assert result.clusters.columns == ["cluster", "size", "x"]
    assert "user_id (an id)" in caplog.text


def test_a_categorical_number_has_no_order():
    result = clustered({"store": [1, 1, 1, 2, 2, 2, 900]}, k=2, categorical="store")
    assert len(set(labels_of(result)[:6])) == 2


def test_centres_are_in_the_units_and_types_of_the_source():
    days = [datetime.date(2024, 1, day) for day in (1, 3, 21, 23)]
    moments = [datetime.datetime(2024, 1, 1, hour) for hour in (1, 2, 21, 22)]
    columns = {
        "day": days,
        "moment": moments,
        "zoned": [moment.replace(tzinfo=datetime.UTC) for moment in moments],
        "clock": [moment.time() for moment in moments],
        "price": [Decimal(text) for text in ("1.10", "1.20", "9.10", "9.20")],
        "paid": [True, True, False, False],
        "note": ["a", None, None, None],
    }
    result = clustered(columns, k=2)
    first = (datetime.date(2024, 1, 2), datetime.datetime(2024, 1, 1, 1, 30), datetime.time(1, 30), 1.15, True, "a")
    rows = result.clusters.select("day, moment, clock, round(price, 9), paid, note").fetchall()
    assert (rows[0], rows[1][-1]) == (first, None)
    assert result.clusters.filter("zoned = timestamptz '2024-01-01 01:30:00+00'").select("cluster").fetchall() == [(1,)]
    assert "Found 2 clusters" in repr(result)


def test_nan_and_infinity_count_as_missing():
    result = clustered({"x": [*PAIRS, 0, 11], "y": [1, 1, 5, 5, math.nan, math.inf]}, k=2)
    assert result.clusters.select("size, y").fetchall() == [(3, 1), (3, 5)]


def test_a_cluster_without_values_has_no_mean():
    result = clustered({"x": PAIRS, "y": [1, 2, None, None], "z": PAIRS}, k=2)
    assert result.clusters.select("y").fetchall() == [(1.5,), (None,)]


def test_columns_named_like_ours_or_like_sql(caplog):
    names = ["size", "x_1", "point", 'a "b" {{ c }}', "rowid", "copies", "weight", "source"]
    result = clustered({"Cluster": list("abab")} | {name: [0, 0, 9, 9] for name in names}, k=2)
    assert result.cluster_members.columns == ["source_Cluster", *names, "cluster"]
    assert result.clusters.columns == ["cluster", "size", "source_size", *names[1:]]
    assert labels_of(result) == [1, 1, 2, 2]
    assert "Cluster is named source_Cluster" in caplog.text


@pytest.mark.parametrize(("values", "made"), [([1, 1, 2, 2, 7], 3), (["a", "b", "a"], 2), ([4, 4, 4], 1), ([4], 1)])
def test_fewer_distinct_rows_make_fewer_clusters(caplog, values, made):
    result = clustered({"x": values}, k=5)
    assert len(result.clusters) == len(set(zip(values, labels_of(result), strict=True))) == made
    assert "not 5: the source has too few distinct rows" in caplog.text
    assert clustered({"x": values}).run["clusters"] <= made
    assert "Found" in repr(result)


def test_constant_columns_change_nothing(caplog):
    result = clustered({"x": PAIRS, "same": [3] * 4, "gaps": [3, None, 3, None], "word": ["a"] * 4}, k=2)
    assert result.clusters.fetchall() == [(1, 2, 0.5), (2, 2, 10.5)]
    assert "same (never varies), word (never varies)" in caplog.text
    assert "gaps (one value at most)" in caplog.text


@pytest.mark.parametrize(
    ("text", "arguments", "message"),
    [
        ("x,y\n", "", "no rows"),
        ("x,y\n1,2\n3,4\n", "--where x>5", "no rows to cluster that meet --where"),
        ("id,y\n1,2\n2,2\n", "", "nothing to cluster by"),
        ("x,y\n1,2\n3,4\n", "--ignore x --ignore y", "nothing to cluster by"),
        ("x,y\n1,2\n3,4\n", "--ignore z", "no column 'z'"),
        ("x,y\n1,2\n3,4\n", "--k 0", "--k must be a whole number of 1 or more"),
        ("x,y\n1,2\n3,4\n", "--k 101", "100 at most"),
        ("x,y\n1,a\n3,b\n", "--log-scale y", "--log-scale is for numbers"),
        ("x,y\n1,2\n3,4\n", "--log-scale x --linear x", "Choose one"),
        ("x,y\n-1.7e308,2\n1.7e308,4\n", "", "too far apart"),
    ],
)
def test_a_clear_refusal(cli, text, arguments, message):
    Path("rows.csv").write_text(text)
    outcome = cli("cluster", "rows.csv", *arguments.split())
    assert outcome.code == 2
    assert message in outcome.err
    assert not Path("rows_clusters.duckdb").exists()


def test_too_many_axes_are_refused():
    wide = ", ".join(f"cast(range % 50 as varchar) as c{number}" for number in range(41))
    with pytest.raises(sqlrules.LimitError, match="2,000 numbers and category values at most"):
        sqlrules.cluster(duckdb.connect().sql(f"select {wide} from range(200)"))
