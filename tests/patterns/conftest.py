from functools import partial
from importlib import import_module
from itertools import count

import pyarrow.parquet as pq
import pytest

import sqlrules
from tests.patterns import oracle


@pytest.fixture
def engine_options():
    """The keywords that choose where a command runs."""
    return {}


@pytest.fixture
def saved(tmp_path):
    """Writes a list of baskets, `ab*3 c` shorthand, or an Arrow table as a Parquet file."""
    numbers = count()

    def save(baskets):
        baskets = oracle.parse(baskets) if isinstance(baskets, str) else baskets
        path = tmp_path / f"baskets_{next(numbers)}.parquet"
        pq.write_table(oracle.lines(baskets) if isinstance(baskets, list) else baskets, path)
        return path

    return save


@pytest.fixture
def mine(saved, engine_options):
    """Mines baskets whose columns are `basket_id` and `item`."""
    results = []

    def mine_baskets(baskets, **options):
        results.append(
            sqlrules.mine(saved(baskets), **{"basket": "basket_id", "item": "item"} | engine_options | options)
        )
        return results[-1]

    yield mine_baskets
    for result in results:
        result.close()


@pytest.fixture
def tune(monkeypatch, engine_options, tmp_path):
    """Has the commands pass a `Tuning` to their algorithms. Gives the file that will hold the last run's SQL."""

    def pass_tuning(tuning):
        steps = {
            "mine": "mine_baskets",
            "offers": "rank_offers",
            "sequences": "mine_sequences",
            "substitutes": "find_substitutes",
            "score": "score_rules",
            "recommend": "recommend_items",
        }
        for command, name in steps.items():
            module = import_module(f"sqlrules.commands.{command}")
            monkeypatch.setattr(module, name, partial(getattr(module, name), tuning=tuning))
        return engine_options.setdefault("sql_log", tmp_path / "tuned.sql")

    return pass_tuning
