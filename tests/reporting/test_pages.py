"""What each page holds, read without a browser."""

import random
import sys
from pathlib import Path

import pyarrow
import pytest

import sqlrules
from tests.reporting.pages import rules_on, text_of

BASKETS = [["a", "b"]] * 3 + [["a"]] + [["b"]] * 2 + [["c"]] * 4
LABELLED = pyarrow.table({"v": [*range(8)] * 10, "y": [row % 8 >= 2 and row != 4 for row in range(80)]})


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def many_rules():
    chance = random.Random(1)
    baskets = [chance.sample("abcdefgh", 5) for _ in range(60)] + [["rare", "scarce"]] * 2
    with sqlrules.mine(baskets, min_count=2) as result:
        yield result


def test_a_headline_in_plain_words():
    page = sqlrules.report(sqlrules.mine(BASKETS, min_count=2))
    text = text_of(page)
    assert page == Path("report.html")
    assert "10 baskets 3 items 2 rules" in text
    assert "Of the baskets with a, 75.0% also hold b. these baskets 75.0% all baskets 50.0%" in text
    assert "1.5 times the usual rate, in 3 baskets could be chance" in text
    assert "This page has all the rules." in text
    measures = {"count": 3, "support": 0.3, "confidence": 0.75, "lift": 1.5, "excess": 1}
    assert rules_on(page)[0] == {"antecedent": ["a"], "consequent": ["b"], "segment": None, "doubtful": True} | measures


def test_a_rule_that_chance_explains_is_no_headline():
    assert "No rule does better than chance." in text_of(sqlrules.report(sqlrules.mine([["a", "b"]] * 3)))


def test_a_selection_is_stated_and_has_the_top_rules_and_every_item(many_rules):
    page = sqlrules.report(many_rules, limit=50)
    rules = rules_on(page)
    assert f"50 of the {many_rules.run['rules']:,} rules: the top 5 by each of" in text_of(page)
    assert len({(*rule["antecedent"], "→", *rule["consequent"]) for rule in rules}) == 50
    for measure in ("support", "confidence", "lift"):
        best = many_rules.rules.select(measure).order(f"{measure} desc").limit(5).fetchall()
        assert sorted(((rule[measure],) for rule in rules), reverse=True)[:5] == best
    assert {item for rule in rules for item in rule["antecedent"] + rule["consequent"]} == {
        *"abcdefgh",
        "rare",
        "scarce",
    }


def test_with_picks_from_all_the_rules_by_name_or_label(many_rules, shop):
    page = sqlrules.report(many_rules, with_="rare", limit=10)
    assert sorted(rule["antecedent"] for rule in rules_on(page)) == [["rare"], ["scarce"]]
    assert "all the rules that hold rare" in text_of(page)
    assert len(rules_on(sqlrules.report(shop, with_="gin"))) == len(
        shop.rules.filter("4 in antecedent or 4 in consequent")
    )
    assert "No rule holds soap." in text_of(sqlrules.report(shop, with_="soap"))


@pytest.mark.parametrize("out", ["shop.duckdb", "shop/"])
def test_a_saved_result_gives_the_same_page(cli, shop, out):
    shop.save(out)
    assert cli("report", out, "--out", "pages/saved.html", "--limit", 20).out == f"{Path('pages/saved.html')}\n"
    assert Path("pages/saved.html").read_bytes() == sqlrules.report(shop, limit=20).read_bytes()


def test_decision_rules_with_their_confusion_matrix():
    text = text_of(sqlrules.report(sqlrules.learn(LABELLED, target="y"), title="Q3 <draft>"))
    assert "Q3 <draft> 80 rows 2 rules 98.8% right on the training rows 73.8% by always answering true" in text
    assert "false 20 25.0% 100.0% 2 otherwise true 60 75.0% 98.3%" in text
    assert "Actual true false Recall true 59 0 100.0% false 1 20 95.2% Precision 98.3% 100.0%" in text


def test_held_out_rows_are_preferred_to_training_rows():
    text = text_of(sqlrules.report(sqlrules.learn(LABELLED, target="y", holdout=0.5, positive="false")))
    assert "The confusion matrix on a holdout of 50%." in text
    assert "Chance of false" in text


def test_many_classes_and_many_rules_are_cut_short():
    names = [f"c{number}" for number in range(31)]
    model = sqlrules.learn(pyarrow.table({"x": names * 3 + ["c0"], "y": names * 3 + ["c1"]}), target="y", exact=True)
    text = text_of(sqlrules.report(model, limit=10))
    assert f"Not on this page: the next {model.run['rules'] - 10} rules." in text
    assert "commonest mistakes. Actual The rules say Rows c1 c0 1" in text


def test_clusters_with_sizes_profiles_centres_and_rules():
    text = text_of(sqlrules.report(sqlrules.cluster(pyarrow.table({"x": [0, 1, 2, 10, 11]}), k=2)))
    assert "Cluster 1 3 rows, 60.0% of all x <= " in text
    assert "inside 100.0% outside 0.0%" in text
    assert "Column Cluster 1 Cluster 2 x 1 10.5" in text
    assert "otherwise" in text


def test_every_other_result_has_a_page_and_shows_in_a_notebook():
    mined, model = sqlrules.mine(BASKETS, min_count=2), sqlrules.learn(LABELLED, target="y")
    results = {
        "No item is frequent": sqlrules.mine(BASKETS, min_count=9),
        "Commonest itemsets": sqlrules.mine(BASKETS, min_count=2, no_rules=True),
        "Made 1 recommendation": sqlrules.recommend(mined, items="a", limit=1),
        "Predicted 80 rows": sqlrules.predict(model, LABELLED),
    }
    for words, result in results.items():
        assert words in text_of(sqlrules.report(result))
        assert words in result._repr_html_()
    groups, scores = sqlrules.cluster(LABELLED, k=2), sqlrules.score(mined, BASKETS)
    for shown in (mined, model, groups, scores, sqlrules.evaluate(model, LABELLED), sqlrules.show(mined)):
        assert "<tbody><tr>" in shown._repr_html_()
    assert sqlrules.show(mined, format="csv")._repr_html_() is None


def test_a_page_tells_no_path_and_no_query(cli, tmp_path):
    folder = tmp_path / "secret"
    folder.mkdir()
    (folder / "sales.dat").write_text("1 2\n1 2\n3\n")
    cli("mine", folder / "sales.dat", "--out", folder / "a.duckdb", "--sql-log", folder / "log.sql")
    cli(
        "mine", "--query", "select ['a', 'b'] as items from range(3) where 'secret' <> ''", "--out", folder / "b.duckdb"
    )
    for name, source in (("a", "sales.dat"), ("b", "a query")):
        text = text_of(sqlrules.report(folder / f"{name}.duckdb"))
        assert f"Source {source}" in text
        assert "secret" not in text


def test_only_an_earlier_report_is_replaced(shop):
    Path("mine.html").write_text("<p>my own page")
    with pytest.raises(sqlrules.OutputError, match="did not write"):
        sqlrules.report(shop, out="mine.html")
    assert Path("mine.html").read_text() == "<p>my own page"
    sqlrules.report(shop, title="first")
    assert "second" in text_of(sqlrules.report(shop, title="second"))
    assert sorted(file.name for file in Path().iterdir()) == ["mine.html", "report.html"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("model.duckdb --out model.duckdb", "ends in .html"),
        ("model.duckdb --out model.duckdb/page.html", "Cannot write"),
        ("model.duckdb --with milk", "--with picks association rules"),
        ("model.duckdb --limit 50001", "50,000 at most"),
        ("absent.duckdb", "does not exist"),
    ],
)
def test_a_clear_refusal(cli, arguments, message):
    sqlrules.learn(LABELLED, target="y", out="model.duckdb").close()
    outcome = cli("report", *arguments.split())
    assert outcome.code == 2
    assert message in outcome.err
    assert [file.name for file in Path().iterdir()] == ["model.duckdb"]


def test_a_missing_extra_is_named(shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "plotly.offline", None)
    with pytest.raises(sqlrules.MissingExtraError, match=r"sqlrules\[report\]"):
        sqlrules.report(shop)
