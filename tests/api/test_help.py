"""`help()` explains each function in Python's terms, with an example that runs."""

import doctest
import inspect
import pickle
import re

import duckdb
import pytest

import sqlrules
from sqlrules.commands import COMMANDS
from tests.reading import TEN_LINES, csv_text, write

FUNCTIONS = [*COMMANDS, "load"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_keyword_is_explained_without_flags(name):
    function = getattr(sqlrules, name)
    text = inspect.getdoc(function)
    explained = set(re.findall(r"^    (\w+): \w", text, re.MULTILINE))
    is_offered = function.options.offers if hasattr(function, "options") else bool
    assert explained == set(filter(is_offered, inspect.signature(function).parameters))
    assert re.findall(r"--\w+|SOURCE|RESULTS|sqlrules [a-z]+ \S+\.(?:csv|parquet|duckdb)", text) == []


def test_the_signature_is_plain_and_shows_what_is_required():
    assert str(inspect.signature(sqlrules.export)).startswith(
        "(results, *, schema='main', format='sql', dialect='duckdb', output='prediction', dbt=None)"
    )


def test_a_function_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(sqlrules.mine)) is sqlrules.mine


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_example_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "lines.csv", csv_text(["basket", "item"], TEN_LINES))
    for file in ("baskets.parquet", "next_month.parquet"):
        duckdb.sql("from 'lines.csv'").to_parquet(file)
    for file in ("customers.csv", "new_customers.csv", "last_month.csv"):
        write(tmp_path / file, csv_text(["calls", "churned"], [(n % 9, n % 9 > 5) for n in range(90)]))
    text = inspect.getdoc(getattr(sqlrules, name))
    example = doctest.DocTestParser().get_doctest(text, {"sqlrules": sqlrules}, name, None, 0)
    outcome = doctest.DocTestRunner().run(example)
    assert (outcome.failed, outcome.attempted > 0) == (0, True)
