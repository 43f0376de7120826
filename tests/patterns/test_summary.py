"""The summary of `mine`, `show`, and the SQL log."""

import csv
import json
import random

import duckdb
import pyarrow as pa
import pytest

import sqlrules
from sqlrules.reporting.association import listing
from tests.patterns import oracle

SHOP = "ab*30 a*10 b*2 cd*20 c*2 d*8 ef*2 e*9 f*9 abc*5"


def rules_shown(text):
    return [line.strip().split("  ")[0] for line in text.splitlines() if "→" in line]


def test_rules_worth_reading(mine):
    summary = repr(mine(SHOP, min_count=2))
    assert rules_shown(summary) == ["b → a", "c → d", "e → f"]
    assert ["could be chance" in line for line in summary.splitlines() if "→" in line] == [False, False, True]
    assert "Commonest items: a (46.4%), b (38.1%)" in summary


def test_show_filters_sorts_and_limits(mine):
    result = mine(SHOP, min_count=2)
    assert rules_shown(sqlrules.show(result)) == ["b → a", "c → d", "e → f"]
    assert all("c" in rule for rule in rules_shown(sqlrules.show(result, with_="c")))
    assert len(rules_shown(sqlrules.show(result, limit=9))) == 9
    for measure in ("confidence", "jaccard"):
        values = [row[measure] for row in json.loads(sqlrules.show(result, sort=measure, limit=99, format="json"))]
        assert values == sorted((row[measure] for row in oracle.records(result.rule_details)), reverse=True)
    with pytest.raises(sqlrules.OptionError, match="`sort` must be one of"):
        sqlrules.show(result, sort="beauty")


@pytest.mark.parametrize("kind", ["rules", "itemsets", "recommendations"])
def test_csv_and_json_list_every_row_in_pages(mine, saved, monkeypatch, kind):
    baskets = oracle.random_baskets(1, items=12, count=60)
    result = mine(baskets, min_count=2, no_rules=kind == "itemsets")
    if kind == "recommendations":
        result = sqlrules.recommend(result, saved(baskets))
    total, ordered = result.run[kind], {"sort": "lift"} if kind == "rules" else {}
    whole = json.loads(sqlrules.show(result, format="json", limit=total, **ordered))
    whole_csv = sqlrules.show(result, format="csv", limit=total, **ordered)
    assert len(whole) == len(whole_csv.splitlines()) - 1 == total > 40
    monkeypatch.setattr(listing, "_PAGE_ROWS", 25)
    assert json.loads(sqlrules.show(result, format="json", **ordered)) == whole
    assert json.loads(sqlrules.show(result, format="json", limit=30, **ordered)) == whole[:30]
    assert sqlrules.show(result, format="csv", **ordered) == whole_csv
    assert sorted(sqlrules.show(result, format="csv").splitlines()) == sorted(whole_csv.splitlines())


def test_an_empty_listing_is_valid(mine):
    result = mine("a b", min_count=1)
    assert json.loads(sqlrules.show(result, format="json")) == []
    assert sqlrules.show(result, format="csv") == ",".join(result.rules.columns)


def test_show_ascending(mine):
    def column(result, name, **options):
        return [row[name] for row in json.loads(sqlrules.show(result, ascending=True, format="json", **options))]

    result, itemsets = mine(SHOP, min_count=2), mine(SHOP, min_count=2, min_size=2, no_rules=True)
    assert column(result, "lift", sort="lift") == sorted(row["lift"] for row in oracle.records(result.rules))
    assert column(result, "leverage", limit=3) == sorted(row["leverage"] for row in oracle.records(result.rules))[:3]
    assert column(itemsets, "count") == [2, 5, 5, 5, 20, 35]
    model = sqlrules.learn(
        pa.table({"x": [*"a" * 30, *"b" * 20, *"c" * 10], "y": [*"p" * 30, *"q" * 20, *"r" * 10]}), target="y"
    )
    assert column(model, "covered", sort="covered") == [10, 20, 30]


def test_segments_take_turns_in_the_summary(mine):
    lines = [
        {"store": store, "basket_id": f"{pair} {copy}", "item": f"{side}{pair}"}
        for store, copies in {"large": 50, "middle": 20, "small": 6}.items()
        for pair in range(12)
        for copy in range(copies + pair)
        for side in "ab"
    ]
    summary = repr(mine(pa.Table.from_pylist(lines), by="store"))
    assert rules_shown(summary) == ["large", "middle", "small"] * 3 + ["large"]


def test_itemsets_are_shown_when_there_are_no_rules(mine):
    result = mine(SHOP, min_count=2, no_rules=True)
    assert "a + b" in repr(result)
    assert json.loads(sqlrules.show(result, with_="d", limit=1, format="json"))[0]["items"] == ["c", "d"]


def test_names_stay_text(mine):
    names = ["=1+1", "it's {{ 1 + 1 }}", "\x1b[31m<b>", "a\\'; drop table x; --"]
    result = mine([names] * 2, with_=names, max_size=2)
    assert {row["item"] for row in oracle.records(result.items)} == set(names)
    assert "\x1b" not in repr(result)
    assert "<b>" not in result._repr_html_().replace("<p><b>", "")
    cells = [cell for row in csv.reader(sqlrules.show(result, limit=20, format="csv").splitlines()) for cell in row]
    assert "'=1+1" in cells


def test_huge_baskets_and_universal_items_are_pointed_out(mine):
    summary = repr(mine([[0, 1 + key % 9] for key in range(300)] + [list(range(60))] * 2, min_count=2, max_size=2))
    assert "Nearly every basket holds 0" in summary
    assert "--max-basket-size 59" in summary


def test_many_itemsets_of_few_items_reach_parquet_as_text(mine, tmp_path):
    result = mine([[*"abcdefghijkl", "it's"]], min_count=1, max_consequent=1, out=f"{tmp_path}/out/")
    assert result.run["itemsets"] == 2**13 - 1
    rows = duckdb.sql(f"select typeof(items), items from '{tmp_path}/out/itemsets.parquet' where size = 13").fetchall()
    assert rows == [("VARCHAR[]", sorted([*"abcdefghijkl", "it's"]))]


def test_the_sql_log_replays_in_plain_duckdb(mine, tmp_path):
    rng = random.Random(0)
    out, log = tmp_path / "out", tmp_path / "log.sql"
    mine([rng.sample(range(90), 9) for _ in range(300)], top=2000, details=True, out=f"{out}/", sql_log=log).close()

    def tables():
        names = ("items", "itemsets", "rules", "rule_details")
        return [duckdb.sql(f"from '{out}/{name}.parquet' order by all").fetchall() for name in names]

    written = tables()
    for file in out.glob("*.parquet"):
        file.unlink()
    duckdb.connect().execute(log.read_text()).fetchall()
    assert tables() == written
