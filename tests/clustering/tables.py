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
