"""The estimators for scikit-learn."""

import pickle

import duckdb
import numpy
import pandas
import pytest
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

import sqlrules
from sqlrules.sklearn import RuleListClassifier, ScorecardClassifier, ScorecardRegressor
from tests.learning.tables import noisy_table

ROWS = noisy_table(600).to_pandas()
X, Y = ROWS.drop(columns="y"), ROWS["y"]


@parametrize_with_checks([RuleListClassifier(), ScorecardClassifier(), ScorecardRegressor()])
@pytest.mark.sampled(4)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("estimator", "options"),
    [
        (RuleListClassifier(), {}),
        (RuleListClassifier(positive="yes"), {"positive": "yes"}),
        (ScorecardClassifier(), {"scorecard": True, "positive": "yes"}),
    ],
)
@pytest.mark.sampled(2)
def test_a_pickled_classifier_answers_as_learn_and_predict_do(estimator, options):
    fitted = pickle.loads(pickle.dumps(estimator.fit(X, Y)))
    expected = sqlrules.predict(sqlrules.learn(ROWS, target="y", **options), X).predictions.df()
    assert set(fitted.predict(X)) == {"yes", "no"}
    assert list(fitted.predict(X)) == list(expected["prediction"])
    assert fitted.predict_proba(X) == pytest.approx(expected[["probability_no", "probability_yes"]].to_numpy())
    exported = duckdb.from_df(X).select(str(sqlrules.export(fitted.model_))).fetchall()
    assert [value for (value,) in exported] == list(fitted.predict(X))


def test_a_grid_search_over_a_pipeline_finds_that_two_rules_beat_one():
    pipeline = make_pipeline(SimpleImputer(strategy="most_frequent"), RuleListClassifier())
    search = GridSearchCV(pipeline, {"rulelistclassifier__max_rules": numpy.array([1, 4])}, cv=2, error_score="raise")
    assert search.fit(X, Y).best_params_ == {"rulelistclassifier__max_rules": 4}
    assert search.best_score_ > 0.85


@pytest.mark.parametrize("classes", [["a", "A"], ["", " "], [True, False], list(range(25))])
def test_every_class_comes_back_as_it_was_given(classes):
    y = numpy.repeat(classes, 30)
    rows = pandas.DataFrame({"target": numpy.repeat(range(len(classes)), 30)})
    fitted = RuleListClassifier(exact=True).fit(rows, y)
    assert list(fitted.predict(rows)) == list(y)
    assert list(fitted.classes_[fitted.predict_proba(rows).argmax(axis=1)]) == list(y)


@pytest.mark.parametrize("amounts", [[10, 30], [10, 20, 50]])
def test_a_few_amounts_are_still_amounts(amounts):
    y = numpy.repeat(amounts, 200)
    rows = numpy.repeat(range(len(amounts)), 200).reshape(-1, 1)
    assert ScorecardRegressor().fit(rows, y).predict(rows) == pytest.approx(y, abs=1)
