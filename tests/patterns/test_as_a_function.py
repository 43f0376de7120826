"""The miner needs an engine and tables, and no run, options or store."""

from contextlib import closing

import pytest

from sqlrules.data.baskets.items import count_spellings
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.recipe import BasketRecipe
from sqlrules.engine.column_types import TEXT
from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.errors import LimitError
from sqlrules.patterns.coding.census import count_baskets
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.matching.scores import score_rules
from sqlrules.patterns.mining import mine_baskets
from sqlrules.patterns.tuning import Tuning
from tests.patterns import oracle

BASKETS = oracle.random_baskets(1)


@pytest.fixture
def census():
    with closing(DuckDBEngine()) as engine:
        engine.prepare()
        lines = engine.register("lines", oracle.lines(BASKETS).rename_columns(["basket", "item"]))
        source = BasketLines(lines, count_spellings(engine, lines, TEXT, False), ["basket"], TEXT, BasketRecipe())
        yield count_baskets(engine, source, min_count=2)


@pytest.mark.parametrize("tuning", [Tuning(), Tuning(rows_to_pack=0, rows_to_pack_per_itemset=0, rows_to_sort=0)])
def test_mining_and_scoring(census, tuning):
    tables = mine_baskets(census, Goal(min_count=2, min_confidence=0.5), tuning=tuning).tables
    scores = score_rules(census, tables["rules"], tables["items"], tuning)
    itemsets, read = oracle.frequent(BASKETS, 2), census.engine.relation
    assert oracle.itemsets_in(read(tables["itemsets"])) == itemsets
    assert oracle.rules_in(read(tables["rules"])) == oracle.rules_in(read(scores.table)) == oracle.rules(itemsets, 0.5)


def test_a_refusal_leaves_the_planner_as_it_was(census):
    setting = "select current_setting('disabled_optimizers')"
    before = census.engine.run(setting)
    with pytest.raises(LimitError):
        mine_baskets(census, Goal(min_count=2, max_itemsets=10))
    assert census.engine.run(setting) == before
