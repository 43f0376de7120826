"""The same rows give the same result from every container, in every time zone, and on any connection."""

import csv
import math
import os
import random
import time
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta

import duckdb
import pandas
import polars
import pyarrow
import pyarrow.parquet
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

import sqlrules

ITEMS = ["Tea", "TEA", " tea", "café", "cafe\u0301", "007", "7", "red\xa0wine", "red wine", "it's, here", None]
ZONES = ["UTC", "America/New_York", "Asia/Kolkata", "Pacific/Kiritimati"]
SETTINGS = [
    "set integer_division = true",
    "set default_order = 'desc'",
    "set default_null_order = 'nulls_first'",
    "set default_collation = 'nocase'",
    "set preserve_insertion_order = false",
    "set timezone = 'America/Los_Angeles'",
    "set threads = 1",
    "set lock_configuration = true",
]


def made_rows(seed):
    """Order lines with returns, untidy items and gaps, and a class that depends on three kinds of column."""
    rng, rows = random.Random(seed), []
    for order in range(24):
        at = datetime(2024, 3, 9, tzinfo=UTC) + timedelta(hours=rng.randrange(48))
        for line in range(rng.randint(1, 4)):
            age, weight = rng.choice([None, *range(20, 60, 3)]), rng.choice([None, 0.5, 1.25, 2.75, 9.5])
            row = {"order_id": order, "item": rng.choice(ITEMS), "quantity": rng.choice([1, 1, 2, -1]), "at": at}
            row |= {"store": None if line else rng.choice("xy"), "age": age, "weight": weight}
            row |= {"plan": rng.choice([" pro", "pro", "basic"]), "joined": date(2020, 1, 1 + order)}
            is_good = (age or 0) > 45 or (weight is None and "pro" in row["plan"]) or at.day == 10 < at.hour
            rows.append(row | {"y": "good" if is_good else "bad"})
    return rows


def containers(rows, folder):
    arrow = pyarrow.Table.from_pylist(rows)
    pyarrow.parquet.write_table(arrow, folder / "a.parquet")
    with (folder / "a.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    with xlsxwriter.Workbook(folder / "a.xlsx", {"default_date_format": "dd/mm/yyyy"}) as book:
        sheet = book.add_worksheet()
        for number, cells in enumerate([rows[0], *((row | {"at": row["at"].isoformat()}).values() for row in rows)]):
            sheet.write_row(number, 0, cells)
    frame = arrow.to_pandas().assign(joined=lambda frame: pandas.to_datetime(frame.joined))
    with_nan = polars.from_arrow(arrow).with_columns(polars.col("age", "weight").cast(float).fill_null(math.nan))
    return [arrow, folder / "a.parquet", folder / "a.csv", folder / "a.xlsx", frame, with_nan]


@contextmanager
def time_zone(name):
    before = os.environ.get("TZ")
    os.environ["TZ"] = name
    time.tzset()
    try:
        yield
    finally:
        os.environ.pop("TZ") if before is None else os.environ.update(TZ=before)
        time.tzset()


def outcome(source, **engine):
    mined = sqlrules.mine(
        source, min_count=1, by="day", time="at", where="store = 'x' or weight > 1", value="weight", **engine
    )
    model = sqlrules.learn(source, target="y", ignore=["order_id", "item", "store"], **engine)
    scored = sqlrules.predict(model, source, **engine).predictions
    tables = [
        mined.itemsets,
        mined.rule_details,
        model.decision_rules,
        scored.select("order_id, prediction, rule_position"),
    ]
    return [sorted(map(repr, table.fetchall())) for table in tables]


@settings(derandomize=True, deadline=None, max_examples=2)
@given(st.integers(0, 1000), st.sampled_from(ZONES), st.sets(st.sampled_from(SETTINGS), min_size=2))
def test_only_the_rows_matter(tmp_path_factory, seed, zone, chosen):
    first, *others = containers(made_rows(seed), tmp_path_factory.mktemp("containers"))
    expected = outcome(first)
    assert all(expected)
    with time_zone(zone), duckdb.connect() as connection:
        connection.execute("; ".join(setting for setting in SETTINGS if setting in chosen))
        for source in others:
            assert outcome(source) == expected, source
        assert outcome(others[seed % len(others)], connection=connection) == expected
