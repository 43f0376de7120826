"""Another miner's whole job, from a Parquet file of lines to a Parquet table of rules with one consequent.

Usage: python -m benchmarks.peers PEER ALGORITHM SOURCE SUPPORT CONFIDENCE OUT.parquet

Polars reads, codes and filters the lines for every peer. Only pyfim can limit its consequents to one item, so the
others find the itemsets alone, and Polars splits those into rules.
"""

import gc
import math
import os
import sys
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

import polars as pl


class Job:
    def __init__(self, source: str, support: str, confidence: str) -> None:
        lines = pl.scan_parquet(source).cast({"item": pl.Categorical}).collect()
        self.total = lines["basket_id"].n_unique()
        self.min_count = math.ceil(Fraction(support) * self.total)
        self.confidence = Fraction(confidence)
        counts = lines["item"].value_counts()
        codes = counts.filter(pl.col("count") >= self.min_count).select("item").with_row_index("code")
        self.names = codes["item"].cast(pl.String)
        self._lines = lines.join(codes, on="item", maintain_order="left").select("basket_id", "code")

    def baskets(self) -> pl.Series:
        """The codes of each basket's frequent items. This frees the lines."""
        lines, self._lines = self._lines, pl.DataFrame()
        return lines.group_by("basket_id").agg("code")["code"]

    def matrix(self) -> Any:
        """The baskets as a SciPy CSR matrix."""
        import numpy
        from scipy.sparse import csr_matrix

        baskets = self.baskets()
        codes, ends = baskets.explode().to_numpy(), baskets.list.len().cum_sum().to_numpy()
        shape = len(baskets), len(self.names)
        matrix = csr_matrix((numpy.ones(len(codes), bool), codes, numpy.append(0, ends)), shape)
        matrix.sum_duplicates()
        return matrix

    def support_among(self, baskets: int) -> float:
        """Half a basket less, so that rounding loses no itemset."""
        return (self.min_count - 0.5) / baskets

    def rules_from(self, itemsets: Iterable[Iterable[int]], counts: Iterable[float]) -> pl.DataFrame:
        """An itemset's key is the sum of its items' hashes, so a subset's key is a subtraction away."""
        found = pl.DataFrame(
            {"items": [list(items) for items in itemsets], "count": [round(count) for count in counts]},
            {"items": pl.List(pl.UInt32), "count": pl.Int64},
        ).with_columns(key=pl.col("items").list.eval(pl.element().hash()).list.sum())
        antecedents = found.select("key", antecedent="items", antecedent_count="count")
        consequents = found.select(own_key="key", consequent_count="count")
        above, below = self.confidence.as_integer_ratio()
        return (
            found.explode("items")
            .select("key", "count", consequent="items", own_key=pl.col("items").hash())
            .join(antecedents, left_on=pl.col("key") - pl.col("own_key"), right_on="key")
            .filter(pl.col("count") * below >= pl.col("antecedent_count") * above)
            .join(consequents, on="own_key")
        )

    def write(self, rules: pl.DataFrame, out: str) -> None:
        import pyarrow

        codes = rules["antecedent"].to_arrow()
        names = pyarrow.LargeListArray.from_arrays(codes.offsets, self.names.to_arrow().take(codes.values))
        confidence = pl.col("count") / pl.col("antecedent_count")
        rules.select(
            "count",
            "antecedent_count",
            "consequent_count",
            antecedent=pl.Series(names),
            consequent=self.names.gather(rules["consequent"]),
            support=pl.col("count") / self.total,
            confidence=confidence,
            lift=confidence * self.total / pl.col("consequent_count"),
        ).write_parquet(out)


class _PandasRefused:
    """pyarrow imports pandas if it can, which would slow the peers that do not need it."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name == "pandas":
            raise ImportError(name)


def pyfim(job: Job, algorithm: str) -> pl.DataFrame:
    import fim
    import pyarrow

    # In mode "o", a rule's support is that of both its sides.
    least = {"supp": -job.min_count, "conf": float(100 * job.confidence) - 1e-9, "zmin": 2}
    rules = getattr(fim, algorithm)(job.baskets().to_list(), target="r", mode="o", report="abh", **least)
    whole = pyarrow.int32()
    columns = {"consequent": whole, "antecedent": pyarrow.list_(whole)}
    columns |= dict.fromkeys(("count", "antecedent_count", "consequent_count"), whole)
    arrays = {name: pyarrow.array([rule[at] for rule in rules], columns[name]) for at, name in enumerate(columns)}
    return pl.DataFrame(arrays)


def rusket(job: Job, algorithm: str) -> pl.DataFrame:
    import rusket

    matrix = job.matrix()
    found = getattr(rusket, algorithm)(matrix, job.support_among(matrix.shape[0]), use_colnames=False)
    return job.rules_from(found["itemsets"].tolist(), found["support"] * matrix.shape[0])


def mlxtend(job: Job, algorithm: str) -> pl.DataFrame:
    import pandas
    from mlxtend import frequent_patterns

    table = pandas.DataFrame(job.matrix().toarray())
    found = getattr(frequent_patterns, algorithm)(table, job.support_among(len(table)))
    return job.rules_from(found["itemsets"], found["support"] * len(table))


def efficient_apriori(job: Job, _algorithm: str) -> pl.DataFrame:
    from efficient_apriori import itemsets_from_transactions

    baskets = job.baskets().to_list()
    levels, _ = itemsets_from_transactions(baskets, job.support_among(len(baskets)), max_length=len(job.names))
    found = {items: count for level in levels.values() for items, count in level.items()}
    return job.rules_from(found, found.values())


if __name__ == "__main__":
    gc.disable()
    peer, algorithm, source, support, confidence, out = sys.argv[1:]
    if peer in ("pyfim", "efficient-apriori"):
        sys.meta_path.insert(0, _PandasRefused)
    job = Job(source, support, confidence)
    miners = {"pyfim": pyfim, "rusket": rusket, "mlxtend": mlxtend, "efficient-apriori": efficient_apriori}
    job.write(miners[peer](job, algorithm), out)
    # Like sqlrules, a peer does not pay for freeing its memory.
    os._exit(0)
