"""`explain` finds what was planted, each once, and nothing in noise. Its figures equal plain queries."""

import random
from math import sqrt

import duckdb
import pyarrow as pa
import pytest

import sqlrules


def customers(seed, rows=4000, premium=0.3, value=lambda row, rng: rng.gauss(100, 20), **constants):
    rng, records = random.Random(seed), []
    for _ in range(rows):
        row = {
            "region": rng.choice(["north", "south", "east", "west"]),
            "plan": "premium" if rng.random() < premium else rng.choice(["basic", "plus"]),
            "age": rng.randint(18, 80),
            "usage": rng.choice([None, *[round(rng.expovariate(0.1), 2)] * 9]),
            "is_new": rng.random() < 0.4,
        }
        records.append(row | constants | {"y": value(row, rng)})
    return pa.Table.from_pylist(records)


def groups(result):
    rows = result.findings.order("rank").select("conditions").fetchall()
    return [{each["column"] for each in conditions} for (conditions,) in rows]


def planted_churn(row, rng):
    chance = 0.6 if row["region"] == "north" and row["age"] > 60 else 0.02 if row["plan"] == "premium" else 0.2
    return "yes" if rng.random() < chance else "no"


def planted_revenue(row, rng):
    return rng.gauss(100 + 30 * (row["region"] == "north" and row["age"] > 60) - 9 * (row["plan"] == "premium"), 20)


@pytest.mark.parametrize("weight", [None, "1 + length(region) % 2"])
@pytest.mark.parametrize(("value", "measure"), [(planted_churn, "(y = 'yes')::int"), (planted_revenue, "y")])
def test_planted_groups_are_found_once_with_true_figures(value, measure, weight):
    table = customers(0, value=value)
    result = sqlrules.explain(table, target="y", weight=weight)
    assert groups(result) == [{"region", "age"}, {"plan"}]
    source = duckdb.from_arrow(table).select(f"*, {weight or 1} as w, {measure} as v")
    [(overall,)] = source.aggregate("sum(w * v) / sum(w)").fetchall()
    for predicate, *figures in result.findings.select("predicate, rows, mean, overall_mean, impact").fetchall():
        [(rows, mean)] = source.filter(predicate).aggregate("sum(w), sum(w * v) / sum(w)").fetchall()
        assert figures == pytest.approx([rows, mean, overall, rows * (mean - overall)])
    assert result.findings.aggregate("max(p_value) < 0.05").fetchall() == [(True,)]


NOISES = {
    "even": lambda row, rng: rng.random() < 0.5,
    "rare": lambda row, rng: rng.random() < 0.01,
    "normal": lambda row, rng: rng.gauss(0, 1),
    "heavy tail": lambda row, rng: rng.lognormvariate(0, 2),
    "uneven scatter": lambda row, rng: rng.gauss(0, 20 if row["age"] > 75 else 1),
}


@pytest.mark.sampled(4)
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("noise", NOISES)
def test_noise_has_no_finding(noise, seed):
    assert "No group stands out" in repr(sqlrules.explain(customers(seed, 1500, value=NOISES[noise]), target="y"))


def by_plan(row, rng):
    return rng.gauss(160 if row["plan"] == "premium" else 100, 20)


def in_years(before, after):
    return pa.concat_tables([customers(0, year=2023, **before), customers(1, year=2024, **after)])


@pytest.mark.parametrize(
    ("after", "column", "part"),
    [
        ({"value": lambda row, rng: by_plan(row, rng) - 25 * (row["region"] == "west")}, "region", "rate"),
        ({"value": by_plan, "premium": 0.15}, "plan", "mix"),
    ],
)
def test_a_change_is_split_into_rate_and_mix(after, column, part):
    table = in_years({"value": by_plan}, after)
    result = sqlrules.explain(table, target="y", by="year")
    assert groups(result) == [{column}]
    [found] = result.findings.to_arrow_table().to_pylist()

    def side(year, where):
        return duckdb.from_arrow(table).filter(f"year = {year} and {where}").aggregate("count(*), avg(y)").fetchall()[0]

    inside, outside = (
        [side(year, where) for year in (2023, 2024)] for where in (found["predicate"], f"not ({found['predicate']})")
    )
    assert [found[name] for name in ("baseline_rows", "baseline_mean", "rows", "mean")] == pytest.approx(
        [*inside[0], *inside[1]]
    )
    change = side(2024, "true")[1] - side(2023, "true")[1]
    rate_outside = (outside[0][0] + outside[1][0]) / 8000 * (outside[1][1] - outside[0][1])
    assert found["rate"] + found["mix"] + rate_outside == pytest.approx(change)
    assert found[part] == pytest.approx(change, rel=0.2)
    assert "From 2023 to 2024, the mean y went from" in repr(result)


@pytest.mark.parametrize("after", [{"value": by_plan}, {"value": lambda row, rng: by_plan(row, rng) + 10}])
def test_no_group_accounts_for_no_change_or_an_even_one(after):
    assert sqlrules.explain(in_years({"value": by_plan}, after), target="y", by="year").run["findings"] == 0


def test_limits_and_the_command_line(cli, tmp_path):
    duckdb.from_arrow(customers(0, value=planted_churn)).write_csv(str(tmp_path / "customers.csv"))
    ran = cli("explain", "customers.csv", "--target", "y", "--max-conditions", 1, "--min-rows", 900, "--limit", 1)
    assert "--positive yes" in ran.err
    assert "the share of y = yes is" in ran.out
    [(conditions, rows)] = sqlrules.load("customers_findings.duckdb").findings.select("conditions, rows").fetchall()
    assert (len(conditions), rows >= 900) == (1, True)
    assert cli("show", "customers_findings.duckdb", "--format", "csv").out.startswith("rank,predicate,rows,mean")
    assert "Name the class" in cli("explain", "customers.csv", "--target", "region").err
    assert "more than 24 values" in cli("explain", "customers.csv", "--target", "y", "--by", "age").err


def test_telco_churn(public_data):
    """pysubgroup's beam search of depth 3 reaches 13.3."""
    result = sqlrules.explain(public_data / "risk" / "telco-churn.csv.gz", target="Churn", limit=1)
    [(rows, mean, overall)] = result.findings.select("rows, mean, overall_mean").fetchall()
    assert sqrt(rows) * abs(mean - overall) > 13.3


def test_a_finding_names_few_values():
    rng = random.Random(0)
    shops = [rng.randrange(60) for _ in range(6000)]
    table = pa.table({"shop": [f"s{shop}" for shop in shops], "y": [rng.gauss(shop % 2, 1) for shop in shops]})
    predicates = [predicate for (predicate,) in sqlrules.explain(table, target="y").findings["predicate"].fetchall()]
    assert max(predicate.count("'s") for predicate in predicates) == 5
