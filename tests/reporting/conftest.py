import random

import pyarrow
import pytest

import sqlrules
from tests.reporting.pages import ODD_NAMES

pytest.importorskip("plotly")


@pytest.fixture(scope="session")
def shop():
    """Rules by store, with labels and values. Two products share a label."""
    chance = random.Random(0)
    products = {1: "Café", 2: "bread", 3: "butter", 4: "gin", 5: "tonic", 6: "tea", 7: "tea"}
    errands = {"north": [(1, 2, 3), (4, 5), (6, 7)], "south": [(1, 2), (3, 6, 7)], None: [(4, 5), (2,)]}
    lines = [
        {"store": store, "order_id": order, "sku": sku, "name": products[sku], "price": 1.5 * sku}
        for store, wanted in errands.items()
        for order in range(200)
        for sku in {*(sku for sku in chance.choice(wanted) if chance.random() < 0.9), chance.choice(list(products))}
    ]
    options = {"basket": "order_id", "item": "sku", "label": "name", "by": "store", "value": "price", "min_count": 5}
    with sqlrules.mine(pyarrow.Table.from_pylist(lines), **options) as result:
        yield result


@pytest.fixture(scope="session")
def odd_table():
    """Every name and value in it is markup of some kind."""
    values = ODD_NAMES[:3] * 10
    return pyarrow.table({ODD_NAMES[3]: values, ODD_NAMES[0]: values})
