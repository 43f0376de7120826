"""Profiles and rules say what is true of the members, and the other commands can use them."""

import json

import duckdb
import pyarrow
import pyarrow.parquet
import pytest

import sqlrules
from tests.clustering.tables import clustered, customers


@pytest.fixture(scope="module", params=[300, 9000], ids=["whole", "sampled"])
def result(request):
    with clustered(customers(request.param), k=3) as result:
        yield result


def test_the_shares_of_a_profile_are_those_of_all_rows(result):
    profiles = result.cluster_profiles.select("cluster, predicate, share_inside, share_outside").fetchall()
    assert {cluster for cluster, *_ in profiles} == {1, 2, 3}
    for cluster, predicate, inside, outside in profiles:
        shares = f"cluster = {cluster}, avg((({predicate}) is true)::int)"
        counted = dict(result.cluster_members.aggregate(shares).fetchall())
        assert (inside, outside) == pytest.approx((counted[True], counted[False]))
        assert inside > outside


def test_a_profile_names_what_was_planted(result):
    plans = result.cluster_profiles.filter("column_name = 'plan' and share_inside > 0.8").select("description")
    assert sorted(plans.fetchall()) == [("plan = basic",), ("plan = free",), ("plan = o'clock",)]


def test_the_rules_have_the_stated_accuracy(result):
    members, rules = result.cluster_members, result.decision_rules
    decided = members.select(f"cluster, {sqlrules.export(result, output='rule')} as position")
    counted = "position, count(*), count_if(cluster = prediction)"
    said = decided.join(rules, "position").aggregate(counted).order("position").fetchall()
    assert said == rules.filter("covered > 0").select("position, covered, correct").order("position").fetchall()
    assert result.run["facts"]["accuracy"] == sum(correct for *_, correct in said) / len(members)
    assert result.run["facts"]["accuracy"] > 0.95
    assert f"{result.run['facts']['accuracy']:.1%} of the rows" in repr(result)


def test_clusters_are_numbered_from_the_largest_and_centred_on_their_members(result):
    stored = result.clusters.select("cluster, size, round(age, 6), round(spend, 6), plan").fetchall()
    means = "cluster, count(*), round(avg(age), 6), round(avg(spend), 6), mode(plan)"
    assert stored == result.cluster_members.aggregate(means).order("cluster").fetchall()
    assert stored == sorted(stored, key=lambda row: -row[1])


def test_a_middle_cluster_gets_a_range():
    result = clustered({"x": [*range(10), *range(50, 61), *range(100, 109)]}, k=3)
    assert result.cluster_profiles.select("share_inside, share_outside").fetchall() == [(1, 0)] * 3
    assert " and " in result.cluster_profiles.filter("cluster = 1").select("predicate").fetchall()[0][0]


@pytest.mark.parametrize("out", ["groups.duckdb", "groups/"])
def test_a_saved_result_reads_back(cli, out):
    pyarrow.parquet.write_table(pyarrow.table(customers(100)), "customers.parquet")
    made = cli("cluster", "customers.parquet", "--k", 3, "--out", out)
    assert "Using --log-scale spend" in made.err
    with sqlrules.load(out) as loaded:
        assert f"{loaded}\n" == made.out
        shown = json.loads(cli("show", out, "--format", "json").out)
        assert [(rule["predicate"],) for rule in shown] == loaded.decision_rules.select("predicate").fetchall()


def test_a_callers_connection_keeps_only_the_result():
    with duckdb.connect() as connection:
        rows = connection.sql("select unnest([0, 1, 10, 11]) as x")
        with sqlrules.cluster(rows, k=2, connection=connection) as result:
            assert result.cluster_members.fetchall() == [(0, 1), (1, 1), (10, 2), (11, 2)]
            assert len(connection.sql("show tables")) == 5
        assert connection.sql("show tables").fetchall() == []
