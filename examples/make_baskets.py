"""Writes the order lines of an invented grocery shop to a Parquet or CSV file.

Usage: python examples/make_baskets.py baskets.parquet [ORDERS]
"""

import random
import sys
from pathlib import Path

import duckdb
import pyarrow

# Why people come in: how often, and how likely each product then is.
ERRANDS = [
    (5, {"bread": 0.8, "butter": 0.5, "jam": 0.3, "coffee": 0.4, "milk": 0.5}),
    (3, {"pasta": 0.9, "tomato sauce": 0.7, "parmesan": 0.4, "red wine": 0.2}),
    (2, {"beer": 0.9, "crisps": 0.6, "salsa": 0.3}),
    (2, {"cereal": 0.8, "milk": 0.8, "bananas": 0.4}),
    (1, {"flour": 0.9, "eggs": 0.8, "sugar": 0.7, "butter": 0.6}),
    (1, {"gin": 0.8, "tonic": 0.9, "limes": 0.5}),
    (1, {"nappies": 0.9, "baby wipes": 0.7}),
]
IMPULSES = ["apples", "bananas", "chocolate", "eggs", "milk", "newspaper", "soap", "tea", "water", "yogurt"]


def order_lines(orders: int) -> list[dict[str, object]]:
    chance = random.Random(1)
    weights, errands = zip(*ERRANDS, strict=True)
    lines: list[dict[str, object]] = []
    for order in range(1, orders + 1):
        [errand] = chance.choices(errands, weights)
        products = {product for product, likelihood in errand.items() if chance.random() < likelihood}
        products.update(chance.sample(IMPULSES, chance.randint(0, 2)))
        lines += [{"order_id": order, "product": product} for product in sorted(products)]
    return lines


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.parent.mkdir(parents=True, exist_ok=True)
    table = duckdb.from_arrow(pyarrow.Table.from_pylist(order_lines(int(sys.argv[2]) if sys.argv[2:] else 10_000)))
    (table.write_csv if file.suffix == ".csv" else table.write_parquet)(str(file))
