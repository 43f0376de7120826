"""Invented and public data, as files that are made on first use. Baskets are lines of `basket_id` and `item`."""

import hashlib
import os
import tempfile
from pathlib import Path

import duckdb

CACHE = Path(tempfile.gettempdir(), "sqlrules-benchmarks")
# Product numbers are scattered, so that they say nothing about sales.
_STRIDE, _NUMBERS = 7919, 1_000_003

# Chance comes from hashes, so that the data is the same on any number of threads.
_MACROS = """
create macro chance(key, stream) as ((hash(hash(key) // 2 + stream) >> 11) + 0.5::double) / 2 ** 53;
create macro waiting(key, stream, mean) as -mean * ln(chance(key, stream));
-- A rank below `ranks`, with odds of 1 / (rank + flatness).
create macro zipf(key, stream, ranks, flatness) as
    floor(flatness * (1 + ranks / flatness) ** chance(key, stream) - flatness)::int;
create macro up_to(count) as range(floor(count)::int);
"""


def cached(name: str, query: str, options: str = "format parquet, compression zstd") -> Path:
    """The query's rows in a file of this name."""
    path = CACHE / hashlib.sha256((_MACROS + query + options).encode()).hexdigest()[:12] / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"unfinished-{name}")
        with duckdb.connect(config={"temp_directory": str(CACHE / "spill")}) as connection:
            connection.execute(
                f"{_MACROS} set enable_progress_bar = false; copy ({query}) to '{unfinished}' ({options})"
            )
        unfinished.rename(path)
    return path


def product(rank: int) -> str:
    """The name of the shop's product of about this rank in sales."""
    return f"product {rank * _STRIDE % _NUMBERS}"


def shop(baskets: int, products: int = 50_000, flatness: int = 5, loose: float = 7) -> Path:
    """About ten lines a basket: some `loose` products, and most of those of a few recipes."""
    return cached(
        "shop.parquet",
        f"""
        with baskets as (
            select
                id,
                [zipf(id, 100 + n, {products}, {flatness})
                    for n in up_to(1 + waiting(id, 1, {loose} / 2) + waiting(id, 2, {loose} / 2))] as loose,
                [zipf(id, 10 + n, 3000, 15) for n in up_to(waiting(id, 3, 1.5))] as recipes
            from range({baskets}) as ids(id)
        ),
        lines as (
            select id, unnest(list_distinct(loose || flatten([
                [zipf(-1 - recipe, n, {products}, {flatness}) for n in range(2 + recipe % 5)
                    if chance(id, 10_000 + 8 * recipe + n) < 0.7]
                for recipe in recipes
            ]))) as rank
            from baskets
        )
        select id as basket_id, 'product ' || (rank::bigint * {_STRIDE} % {_NUMBERS}) as item from lines
        """,
    )


def catalogue(baskets: int, products: int) -> Path:
    """A shop with no best sellers, so that all its products are frequent at a low count."""
    return shop(baskets, products, flatness=products // 100)


def long_baskets(baskets: int) -> Path:
    """About 300 lines a basket, and some of over a thousand."""
    return shop(baskets, 20_000, flatness=300, loose=300)


def shuffled(baskets: int) -> Path:
    """The shop's lines in random order, with ids of 42 characters."""
    lines = f"select 'order-' || md5(basket_id::text)::uuid as basket_id, item from '{shop(baskets)}'"
    return cached("shuffled.parquet", f"{lines} order by hash(basket_id, item)")


def clickstream(sessions: int) -> Path:
    """Visits to one section of a site. Most are short, a few are crawls, and pages repeat."""
    return cached(
        "clickstream.parquet",
        f"""
        with clicks as (
            select id, zipf(id, 1, 60, 2) as section, unnest(up_to(least(2 / chance(id, 2) ** 0.7 - 1, 400))) as step
            from range({sessions}) as ids(id)
        ),
        pages as (
            select
                id,
                chance(id, 1000 + step) as depth,
                '/section-' || section as section,
                '/topic-' || zipf(id, 2000 + step // 6, 30, 1) as topic,
                '/article-' || zipf(id, 3000 + step, 50, 1) as article
            from clicks
        )
        select
            id as basket_id,
            case
                when depth < 0.12 then '/'
                when depth < 0.3 then section
                when depth < 0.55 then section || topic
                else section || topic || article
            end as item
        from pages
        """,
    )


def visits(count: int) -> Path:
    """Page views in order. A visit moves to pages near its first, or now and then to any popular one."""
    return cached(
        "visits.parquet",
        f"""
        with views as (
            select id, unnest(up_to(least(exp(0.6 + 3.4 * chance(id, 2) ** 2), 300))) as step
            from range({count}) as ids(id)
        )
        select
            id as visit,
            step,
            '/page/' || case
                when chance(id, 1000 + step) < 0.5 then zipf(id, 2000 + step, 3000, 8)
                else zipf(id, 1, 3000, 8) + zipf(id, 3000 + step, 12, 1)
            end as page
        from views
        """,
    )


def orders(baskets: int) -> Path:
    """The shop's lines, with one of 500 stores, a date, a price, and each product's name and category."""
    return cached(
        "orders.parquet",
        f"""
        select
            *,
            zipf(basket_id, 4, 500, 200) as store,
            date '2024-01-01' + (basket_id * 366 // {baskets})::int as sold_on,
            round(0.5 + waiting(item, 1, 4), 2) as price,
            upper(item) as name,
            'category ' || hash(item) % 2000 as category
        from '{shop(baskets)}'
        """,
    )


def customers(rows: int) -> Path:
    """A table of four kinds of customer. `churned` follows three rules, but for one row in twenty."""
    return cached(
        "customers.parquet",
        f"""
        select
            * exclude (kind),
            if(
                (chance(id, 9) < 0.05) <> (
                    (plan = 'basic' and calls > 3) or (months < 6 and spend > 60) or (age > 60 and region = 2)
                ), 'yes', 'no'
            ) as churned
        from (
            select
                id,
                id % 4 as kind,
                (18 + 12 * kind + 15 * chance(id, 1))::int as age,
                waiting(id, 2, 10 + 10 * kind)::int as months,
                round(waiting(id, 3, 20) * (4 - kind), 2) as spend,
                waiting(id, 4, 2)::int as calls,
                round(chance(id, 5) + kind % 2, 3) as usage,
                zipf(id, 6, 8, 2) as region,
                ['basic', 'plus', 'family'][1 + zipf(id, 7, 3, 2)] as plan,
                ['web', 'shop', 'phone', null][1 + zipf(id, 8, 4, 2)] as channel
            from range({rows}) as ids(id)
        )
        """,
    )


def has_public_data() -> bool:
    return bool(os.environ.get("SQLRULES_DATA"))


def public(name: str) -> Path:
    """`online-retail`, or a data set of the FIMI repository, from the folder that SQLRULES_DATA names."""
    folder = Path(os.environ["SQLRULES_DATA"]).absolute()
    if name == "online-retail":
        lines = (
            f"select distinct InvoiceNo as basket_id, StockCode as item from '{folder}/baskets/online_retail.parquet'"
        )
    else:
        rows = f"read_csv('{folder}/fimi/{name}.dat.gz', columns = {{'line': 'text'}}, auto_detect = false)"
        baskets = f"select row_number() over () as basket_id, line from {rows}"
        lines = rf"select basket_id, unnest(regexp_extract_all(line, '\d+')) as item from ({baskets})"
    return cached(f"{name}.parquet", f"{lines} order by basket_id")
