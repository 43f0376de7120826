"""A small shop whose tables change if any step obeys a connection's settings or the time zone."""

import duckdb

import sqlrules

LINES = """
    select
        n // 3 as basket,
        ['tea', 'Tea', 'jam', 'Bun', 'éclair', 'zest', 'Apple'][1 + (n * n // 5 + n % 3) % 7] as item,
        timestamptz '2024-03-09 22:30:00+00' + to_hours(n // 3 % 4) as ts,
        [null, 'north', 'North'][1 + n // 3 % 3] as store,
        cast(n % 5 as double) as price
    from range(180) as numbers (n)"""
PEOPLE = """
    select
        n as id,
        n % 17 as age,
        ['red', 'Red', 'blue', null][1 + n % 4] as "Colour",
        case when n % 17 > 9 or n % 4 = 1 then 'yes' else 'no' end as buys
    from range(120) as numbers (n)"""
LAYOUT = {"basket": "basket", "item": "item"}


def shop(database=":memory:"):
    connection = duckdb.connect(database)
    connection.execute(f"create table lines as {LINES}; create table people as {PEOPLE}")
    return connection


def contents(result):
    """Each table's types and rows, and the summary."""
    tables = {name: getattr(result, name) for name in result.tables if name != "runs"}
    rows = {name: sorted(map(comparable, table.fetchall())) for name, table in tables.items()}
    return {name: (table.columns, table.types, rows[name]) for name, table in tables.items()}, repr(result)


def comparable(row):
    return repr([value.timestamp() if hasattr(value, "tzinfo") else value for value in row])


def mine_by_day(lines, **options):
    where = "ts >= timestamp '2024-03-09 23:00:00' and price / 2 <> 1"
    return sqlrules.mine(lines, **LAYOUT, by="date_trunc('day', ts)", where=where, min_count=2, **options)
