"""predict, evaluate and show, and the tests that learn can run."""

import csv
import json

import duckdb
import pyarrow as pa
import pytest

import sqlrules
from tests.learning.tables import (
    deciding_rule,
    learn,
    noisy_table,
    predictions,
    rows_of,
    rules_of,
    table_of,
    write_csv,
)

STEPS = table_of("v y", [(v, "low" if v <= 5 else "high") for v in range(1, 21)] * 3)


@pytest.fixture
def saved(tmp_path):
    """The list `v <= 5 -> low, otherwise high`."""
    learn(STEPS, out=tmp_path / "model.duckdb").close()
    return tmp_path / "model.duckdb"


def edit(path, change):
    with duckdb.connect(path) as database:
        database.execute(f"update decision_rules set {change} where position = 1")


def test_predict_adds_the_deciding_rule_to_each_row_in_order():
    model, table = learn(noisy_table(500), positive="yes"), noisy_table(200, seed=5)
    rules, expected = rules_of(model), []
    for row in table.to_pylist():
        rule = deciding_rule(rules, row)
        added = [rule[name] for name in ("prediction", "position", "confidence", "probability")]
        expected.append((*row.values(), *added, 1 - rule["probability"], rule["probability"]))
    found = sqlrules.predict(model, table).predictions
    added = ["prediction", "rule_position", "confidence", "probability", "probability_no", "probability_yes"]
    assert found.columns == [*table.column_names, *added]
    assert found.fetchall() == expected


def test_a_column_named_like_ours_is_kept(saved):
    found = sqlrules.predict(saved, pa.table({"V": [1], "Prediction": ["old"]})).predictions
    assert found.select("source_Prediction, prediction").fetchall() == [("old", "low")]


@pytest.mark.parametrize(
    ("column", "expected"), [(["3", "7.5"], ["low", "high"]), ([None], ["high"]), (pa.array([], "int64"), [])]
)
def test_a_column_may_come_in_another_type(saved, column, expected):
    assert predictions(saved, pa.table({"v": column})) == expected


@pytest.mark.parametrize(
    ("source", "message"), [({"w": [1]}, "use v, which the source lacks"), ({"v": ["3", "many"]}, "holds 'many'")]
)
def test_a_source_that_does_not_fit_is_refused(saved, source, message):
    with pytest.raises(sqlrules.InputError, match=message):
        sqlrules.predict(saved, pa.table(source))


def test_a_stored_predicate_is_never_run(saved):
    edit(saved, "predicate = 'error(''ran'')'")
    assert predictions(saved, pa.table({"v": [1, 9]})) == ["low", "high"]
    assert "error" not in sqlrules.export(saved)


@pytest.mark.parametrize(
    "conditions",
    [
        "[row('v', '<= 5 or true or 1 <=', ['5'], 'number')]",
        "[row('v', '<=', ['5 or true'], 'number')]",
        "[row('v', '<=', ['5'], 'sql')]",
        "[row('v', 'in', [null], 'text')]",
        "[row(null, '<=', ['5'], 'number')]",
        "[row('v', 'is null', null, 'number')]",
        "[null]",
        "null",
    ],
)
def test_a_condition_that_we_did_not_write_is_refused(saved, conditions):
    edit(saved, f"conditions = {conditions}")
    with pytest.raises(sqlrules.InputError, match="did not write"):
        sqlrules.export(saved)


def test_evaluate_by_hand(saved, caplog):
    rows = [(1, "low")] * 3 + [(1, "high"), (9, "low"), (9, "low"), (9, "other"), (9, None)] + [(9, "HIGH")] * 3
    scores = sqlrules.evaluate(saved, table_of("v truth", rows), target="truth")
    assert (scores.rows, scores.accuracy, scores.baseline) == (10, 0.6, 0.4)
    assert [(each["class"], each["precision"], each["recall"]) for each in scores.classes] == [
        ("low", 3 / 4, 3 / 5),
        ("high", 3 / 6, 3 / 4),
        ("other", None, 0),
    ]
    assert {"actual": "low", "predicted": "high", "rows": 2} in scores.confusion
    assert [(rule["covered"], rule["precision"]) for rule in scores.rules] == [(4, 3 / 4), (6, 3 / 6)]
    assert "Left out 1 row" in caplog.text
    assert "without the class other" in caplog.text


def test_evaluate_refuses_a_column_of_other_classes(saved):
    with pytest.raises(sqlrules.InputError, match="the rules' classes are high, low"):
        sqlrules.evaluate(saved, table_of("v y", [(1, "a"), (2, "b")]))


@pytest.mark.parametrize("sql_type", ["boolean", "tinyint", "float", "decimal(3, 1)", "date"])
def test_classes_of_any_type(sql_type):
    first, second = {"date": ("2024-01-01", "2024-01-02"), "float": (0.1, 0.7)}.get(sql_type, (0, 1))
    table = duckdb.sql(
        f"select v, if(v < 9, '{first}', '{second}')::{sql_type} as y from range(30) as rows(v)"
    ).to_arrow_table()
    assert sqlrules.evaluate(learn(table, positive=first), table).accuracy == 1


@pytest.mark.parametrize(("options", "rows"), [({"folds": 4}, (45, 15)), ({"holdout": 0.2}, (9, 3))])
def test_holdouts_and_folds_are_stratified_and_leave_the_list_alone(options, rows):
    model = learn(STEPS, **options)
    assert tuple(each["rows"] for each in model.run["facts"]["test"]["classes"]) == rows
    assert rules_of(model) == rules_of(learn(STEPS))


def test_folds_are_not_learnt_from():
    facts = learn(noisy_table(60, noise=0.5), exact=True, folds=3).run["facts"]
    assert facts["test"]["accuracy"] < 0.75 < facts["accuracy"] == 1


def test_a_class_of_one_row_survives_folds():
    table = pa.concat_tables([STEPS, table_of("v y", [(50, "odd")])])
    assert learn(table, folds=2).run["facts"]["test"]["rows"] == 61


def test_the_command_line_from_learn_to_export(cli, tmp_path):
    write_csv(tmp_path / "steps.csv", rows_of(STEPS))
    write_csv(tmp_path / "new.csv", [("v", "y"), (2, "low"), (7, "low")])
    learnt = cli("learn", "steps.csv", "--target", "y", "--test", "new.csv").out
    assert "v <= 5" in learnt
    assert "On the test source: 50.0% right on 2 rows" in learnt
    assert "Predicted 2 rows" in cli("predict", "steps_model.duckdb", "new.csv").out
    assert json.loads(cli("evaluate", "steps_model.duckdb", "new.csv", "--json").out)["accuracy"] == 0.5
    assert "Confusion matrix" in cli("evaluate", "steps_model.duckdb", "new.csv").out
    assert "when \"v\" <= 5 then 'low'" in cli("export", "steps_model.duckdb").out


def test_show_filters_and_sorts(cli, saved):
    def positions(*options):
        listing = cli("show", saved, "--format", "csv", *options).out
        return [row["position"] for row in csv.DictReader(listing.splitlines())]

    assert positions() == ["1", "2"]
    assert positions("--sort", "covered", "--limit", "1") == positions("--with", "high") == ["2"]
    assert positions("--with", "V") == ["1"]
    assert "otherwise" in cli("show", saved).out
    assert "They have position, covered" in cli("show", saved, "--sort", "lift").err
