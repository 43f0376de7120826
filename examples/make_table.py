"""Writes the customers of an invented phone company to a Parquet or CSV file.

Whether a customer left follows from five reasons, but one answer in ten is flipped, so no rules can beat 90%.

Usage: python examples/make_table.py customers.parquet [ROWS] [SEED]
"""

import itertools
import re
import sys
from pathlib import Path

import duckdb


def one_of(*values: str) -> str:
    return f"{list(values)}[1 + floor({len(values)} * chance)::integer]"


# Each `chance` stands for a fresh draw between 0 and 1.
COLUMNS = {
    "joined": "date '2016-01-01' + floor(3200 * chance)::integer",
    "age": "18 + floor(35 * chance + 35 * chance)::integer",
    "region": one_of("north", "south", "east", "west", "centre", "coast", "hills", "islands"),
    "plan": one_of("basic", "basic", "plus", "family", "business"),
    "contract": one_of("monthly", "monthly", "one year", "two years"),
    "payment": one_of("card", "debit", "invoice", "voucher"),
    "channel": one_of("web", "shop", "phone", "partner", "friend"),
    "paperless": "chance < 0.6",
    "monthly_fee": "round(15 + 85 * chance ** 1.5, 2)",
    "discount": "if(chance < 0.7, 0, round(25 * chance, 2))",
    "call_minutes": "round(-300 * ln(1 - chance), 1)",
    "roaming_minutes": "if(chance < 0.8, 0, round(-60 * ln(1 - chance), 1))",
    "data_gb": "round(exp(2 * chance + 2 * chance - 1), 2)",
    "messages": "floor(500 * chance ** 3)::integer",
    "signal_dbm": "round(-120 + 60 * chance, 1)",
    "dropped_percent": "round(8 * chance ** 2, 2)",
    "support_calls": "floor(-1.5 * ln(1 - chance))::integer",
    "days_overdue": "if(chance < 0.75, 0, floor(90 * chance)::integer)",
    "handset_months": "floor(60 * chance)::integer",
    "survey_score": "if(chance < 0.3, null, floor(11 * chance)::integer)",
}
REASONS_TO_LEAVE = [
    "contract = 'monthly' and monthly_fee > 70 and discount <= 5",
    "support_calls > 2 and joined > date '2021-06-30'",
    "signal_dbm <= -105 and region in ('hills', 'islands')",
    "plan = 'basic' and data_gb > 6 and age <= 55",
    "survey_score <= 2 and handset_months > 24 and handset_months <= 48",
]


def customers(rows: int, seed: int = 0) -> duckdb.DuckDBPyRelation:
    leaves = " or ".join(f"({reason})" for reason in REASONS_TO_LEAVE)
    query = f"""
        with described as (
            select customer_id, {", ".join(f"{formula} as {name}" for name, formula in COLUMNS.items())}
            from range(1, {rows} + 1) as numbers (customer_id)
        )
        select *, if(coalesce({leaves}, false) <> (chance < 0.1), 'yes', 'no') as churned
        from described
    """
    draw = "((hash(hash(customer_id * 100 + {}) // 2 + {}) >> 11) / 2 ** 53)"
    streams = itertools.count()
    return duckdb.sql(re.sub("chance", lambda _: draw.format(next(streams), seed), query))


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.parent.mkdir(parents=True, exist_ok=True)
    table = customers(*map(int, sys.argv[2:] or [10_000]))
    (table.write_csv if file.suffix == ".csv" else table.write_parquet)(str(file))
