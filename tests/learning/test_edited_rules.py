"""Rules are exported as text, edited, and counted afresh."""

import datetime
import operator
import re

import duckdb
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlrules
from sqlrules.learning.conditions import Condition, Conjunction
from sqlrules.learning.rules_file import parsed, written
from tests.learning.tables import noisy_table, table_of

PLANS = table_of(
    "age plan joined vip left",
    [
        (age, plan, datetime.date(2024, 1 + age % 12, 1), age % 2 == 0, "yes" if age < 30 and plan == "Basic" else "no")
        for age in range(18, 60)
        for plan in ("Basic", "Plus", None)
    ],
).rename_columns({"plan": "Price Plan"})


@pytest.fixture
def recount(tmp_path):
    def learn(text, source=PLANS, target="left", encoding="utf-8", **options):
        (tmp_path / "rules.txt").write_bytes(text.encode(encoding))
        return sqlrules.learn(source, target=target, rules=tmp_path / "rules.txt", **options)

    return learn


def rows_of(model):
    return getattr(model, model.run["tables"][0]).fetchall()


@pytest.mark.parametrize(
    "options",
    [{"target": "y"}, {"target": "y", "positive": "yes"}, {"target": "y", "scorecard": True}, {"target": "size"}],
)
def test_unchanged_rules_give_the_same_model(recount, options):
    table = noisy_table(1500)
    model = sqlrules.learn(table, **options)
    assert model.run["rules"] > 2
    assert rows_of(recount(sqlrules.export(model, format="rules"), table, options["target"])) == rows_of(model)


@pytest.mark.parametrize(
    ("text", "fires"),
    [
        ("age < 30 and Price Plan = basic", lambda row: row["age"] < 30 and row["Price Plan"] == "Basic"),
        ("IF AGE>=40.5 AND price_plan != 'Plus'  # old", lambda row: row["age"] > 40 and row["Price Plan"] == "Basic"),
        ('age ≤ 2e1 and "Price Plan" is null', lambda row: row["age"] <= 20 and row["Price Plan"] is None),
        ("Price Plan not in (\u2018PLUS\u2019) -- curly quotes", lambda row: row["Price Plan"] == "Basic"),
        ("age in (20, 21) and vip = TRUE", lambda row: row["age"] == 20),
        ("joined > 2024-10-01", lambda row: row["joined"].month > 10),
        ("joined >= '2024-10-01 12:00'", lambda row: row["joined"].month > 10),
    ],
)
def test_a_typed_rule_is_counted_as_by_hand(recount, text, fires):
    model = recount(text)
    covered = [row["left"] for row in PLANS.to_pylist() if fires(row)]
    [(rows, correct, predicate), _] = model.decision_rules.select("covered, correct, predicate").fetchall()
    assert (rows, correct) == (len(covered), max(map(covered.count, covered)))
    assert len(duckdb.from_arrow(PLANS).filter(predicate)) == len(covered)
    assert len(sqlrules.predict(model, PLANS).predictions.filter("rule_position = 1")) == len(covered)


@pytest.mark.parametrize("sign", ["<", "<=", ">", ">="])
def test_nan_passes_no_bound(recount, sign):
    table = pa.table({"x": [0.5, 1.5, 2.5, float("nan")], "y": list("aabb")})
    compare = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}[sign]
    rule = sqlrules.export(recount(f"x {sign} 1.5", table, "y"), output="rule")
    expected = [(1 if compare(x, 1.5) else 2,) for x in table["x"].to_pylist()]
    assert duckdb.from_arrow(table).select(str(rule)).fetchall() == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("age <= ", "A rule is such as"),
        ("age => 3", "A rule is such as"),
        ("age > 1,5", "A rule is such as"),
        ("age > 30 or vip = true", "no 'or'"),
        ("age > 30 then yes", "conditions alone"),
        ("Price Plan = 'Basic", "quote is not closed"),
        ("height > 3", "no column 'height'"),
        ("age > thirty", "needs a number"),
        ("age > 3; drop table rules", "needs a number"),
        ("joined > 01/02/2024", "needs a date"),
        ("Price Plan > Basic", "holds categories"),
        ("left = yes", "it is the target"),
        ("model: tree", "The settings are"),
    ],
)
def test_an_edit_that_cannot_be_read_names_its_line(recount, line, cause):
    with pytest.raises(sqlrules.InputError, match=rf"rules.txt, line 4: .*{re.escape(cause)}"):
        recount(f"# a comment\n\nage > 50\n{line}\n")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(recount, encoding):
    text = "model: scorecard\nage < 30 and Price Plan = Basic\n"
    assert rows_of(recount(text.replace("\n", "\r\n"), encoding=encoding)) == rows_of(recount(text))


def test_the_command_line_round_trip_and_its_notices(cli, tmp_path):
    duckdb.from_arrow(PLANS).write_csv(str(tmp_path / "plans.csv"))
    cli("learn", "plans.csv", "--target", "left", "--out", "model.duckdb")
    text = cli("export", "model.duckdb", "--format", "rules").out
    assert "\"Price Plan\" = 'Basic'" in text
    (tmp_path / "rules.txt").write_text(text.replace("Basic", "Basik"))
    outcome = cli("learn", "plans.csv", "--target", "left", "--rules", "rules.txt", "--out", "edited.duckdb")
    assert outcome.code == 0
    assert "no row has 'Basik'" in outcome.err
    assert "1 rule got no rows" in outcome.err


def test_an_empty_file_is_refused(recount):
    with pytest.raises(sqlrules.InputError, match="is empty"):
        recount("\n")


def test_folds_keep_the_conditions_and_limits_are_refused(recount):
    assert recount("age < 30 and Price Plan = Basic", folds=3).run["facts"]["test"]["accuracy"] == 1
    with pytest.raises(sqlrules.OptionError, match="as they are"):
        recount("age < 30", max_rules=1)
    with pytest.raises(sqlrules.LimitError, match="200 rules at most"):
        recount("age < 30\n" * 201, scorecard=True)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.text(min_size=1), st.lists(st.text(), min_size=1, max_size=3), st.text())
def test_any_name_and_value_survives_the_file(name, values, remark):
    rule = Conjunction([Condition(name, "not in", tuple(values), "text"), Condition(name, "is null", (), "text")])
    file = parsed("file", written([remark], True, values[0], [(rule, remark)]))
    assert (file.scorecard, file.positive) == (True, values[0])
    assert list(file.rules.values()) == [[(name, "not in", tuple(values)), (name, "is null", ())]]
