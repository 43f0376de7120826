"""Writes the shoppers of an invented web shop to a CSV file. They come in three kinds, which the file does not name.

Usage: python examples/make_shoppers.py shoppers.csv
"""

import csv
import random
import sys
from pathlib import Path

# How common each kind is, and its usual age, orders a year, order value and channel.
KINDS = [(5, 27, 4, 25, "app"), (3, 58, 6, 60, "web"), (1, 42, 40, 250, "phone")]
CHANNELS = ["app", "web", "phone"]


def shopper(number: int, chance: random.Random) -> dict[str, object]:
    [(_, age, orders, value, channel)] = chance.choices(KINDS, [kind[0] for kind in KINDS])
    return {
        "shopper_id": number,
        "age": max(18, round(chance.gauss(age, 6))) if chance.random() < 0.97 else None,
        "orders": max(1, round(orders * chance.lognormvariate(0, 0.4))),
        "order_value": round(value * chance.lognormvariate(0, 0.4), 2),
        "channel": channel if chance.random() < 0.7 else chance.choice(CHANNELS),
    }


if __name__ == "__main__":
    chance = random.Random(1)
    shoppers = [shopper(number, chance) for number in range(1, 2001)]
    with Path(sys.argv[1]).open("w", newline="") as file:
        writer = csv.DictWriter(file, list(shoppers[0]))
        writer.writeheader()
        writer.writerows(shoppers)
