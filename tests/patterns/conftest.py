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
