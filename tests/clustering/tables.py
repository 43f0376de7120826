"""Small tables to cluster, and ways to read the result."""

import random

import pyarrow

import sqlrules


def clustered(columns, **options):
    return sqlrules.cluster(pyarrow.table(columns), **options)


def labels_of(result):
    return [cluster for (cluster,) in result.cluster_members.select("cluster").fetchall()]


def blobs(sizes, dimensions=2, spread=0.3, seed=0):
    """Groups around the corners of a simplex, in order."""
    chance = random.Random(seed)
    groups = [group for group, size in enumerate(sizes) for _ in range(size)]
    return {f"x{axis}": [chance.gauss(10 * (group == axis), spread) for group in groups] for axis in range(dimensions)}


def customers(rows, seed=0):
    """Three kinds of customer, in a number, a skewed number and a category, each with gaps."""
    chance = random.Random(seed)
    kinds = [chance.randrange(3) for _ in range(rows)]

    def with_gaps(values):
        return [None if chance.random() < 0.05 else value for value in values]

    return {
        "age": with_gaps(round(chance.gauss(25 + 20 * kind, 4)) for kind in kinds),
        "spend": with_gaps(round(chance.lognormvariate(2 + kind, 0.8), 2) for kind in kinds),
        "plan": with_gaps(("free", "basic", "o'clock")[kind] for kind in kinds),
    }


def awkward_rows(count=100):
    """A query that DuckDB and PostgreSQL both run. Its columns are of every kind, and some have our own names."""
    values = {
        ("amount", "double precision"): ["0", "0.1", "-7", "350.25", "1e6", "NaN", "Infinity"],
        ("x", "real"): ["0.1", "0.7", "2", "NaN"],
        ("y", "decimal(9, 2)"): ["19.99", "5", "-0.01"],
        ("place", "varchar"): ["Plzeň", "PLZEŇ", " Plzeň ", "it's", "{{ 1 }}", "a\\b", ""],
        ("store", "integer"): ["1", "2", "900"],
        ("paid", "boolean"): ["true", "false"],
        ("born", "date"): ["1969-12-31", "2024-02-29", "1990-06-01", "infinity"],
        ("seen", "timestamp"): ["2024-01-01 00:00:00.5", "2024-01-01 03:00:00", "2024-01-01 09:00:00"],
        ("sent", "timestamptz"): ["2024-01-01 03:00:00+02", "2024-01-01 01:00:00-02", "2024-01-01 08:00:00+00"],
        ("opens", "time"): ["00:00", "08:30", "23:59:59"],
    }
    chance = random.Random(0)

    def cell(column, n):
        unseen = ["Brno"] * (column[0] == "place" and n >= 60)
        value = chance.choice([*values[column], *unseen, None])
        text = "null" if value is None else "'" + value.replace("'", "''") + "'"
        return f"cast({text} as {column[1]})"

    rows = ", ".join(f"({n}, {', '.join(cell(column, n) for column in values)})" for n in range(count))
    return f"select * from (values {rows}) as made (n, {', '.join(name for name, _ in values)})"
