"""A noisy table whose class follows six planted rules: python -m benchmarks.learn_table ROWS OUT.parquet"""

import sys

import duckdb
import pyarrow as pa

NUMBERS = 14
CATEGORY_SIZES = (3, 4, 5, 6, 8, 10)
FLIPPED_PERCENT = 10
PLANTED_RULES = (
    "n1 > 68.4 and n2 <= 39.6",
    "k1 = 'b' and n3 > 52.9 and n4 <= 64.2",
    "n5 > 31.7 and n5 <= 55.3 and k2 = 'c'",
    "k3 = 'a' and n6 <= 36.1 and n7 > 21.8",
    "n8 > 86.5 and n9 > 48.3 and n1 <= 61.2",
    "k5 = 'd' and k4 = 'b' and n10 > 34.9",
)


def planted_table(rows: int, seed: int = 0) -> pa.Table:
    """One class in ten is flipped, so no learner can beat 90%."""

    def draw(stream: int, below: int) -> str:
        return f"cast(hash(hash(i * 64 + {stream}), {seed}) % {below} as integer)"

    columns = [f"{draw(place, 10_000)} / 100 as n{place}" for place in range(1, NUMBERS + 1)]
    columns += [f"chr(97 + {draw(NUMBERS + place, size)}) as k{place}" for place, size in enumerate(CATEGORY_SIZES, 1)]
    truth = " or ".join(f"({rule})" for rule in PLANTED_RULES)
    return duckdb.sql(f"""
        select * exclude (flipped), if(({truth}) <> flipped, 'yes', 'no') as class
        from (select {", ".join(columns)}, {draw(0, 100)} < {FLIPPED_PERCENT} as flipped from range({rows}) as rows(i))
    """).to_arrow_table()


if __name__ == "__main__":
    duckdb.from_arrow(planted_table(int(sys.argv[1]))).write_parquet(sys.argv[2])
