"""One peer's whole run on (visit, step, page) lines. It prints the number of patterns and the sum of their counts."""

import os
import sys
import tempfile

import polars as pl


def with_rusket(lines: pl.DataFrame, min_count: int) -> list[int]:
    from rusket._rusket import prefixspan_mine_py

    ends = lines.group_by("visit", maintain_order=True).len()["len"].cast(pl.UInt64).cum_sum()
    offsets = pl.concat([pl.Series([0], dtype=pl.UInt64), ends]).to_numpy()
    return list(prefixspan_mine_py(offsets, lines["page"].to_numpy(), min_count, None)[0])


def with_cspade(lines: pl.DataFrame, min_count: int) -> list[int]:
    from pycspade.helpers import spade

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        steps = lines.select("visit", time=pl.col("step") + 1, items=1, item="page")
        steps.write_csv("steps", separator=" ", include_header=False)
        share = (min_count - 0.5) / lines["visit"].n_unique()
        report = spade(filename="steps", support=share, parse=False, memsize=2000)["seqstrm"]
    return [int(line.rpartition(" ")[2]) for line in map(str.strip, report.splitlines())]


if __name__ == "__main__":
    peer, source, min_count = sys.argv[1:]
    numbered = [pl.col(name).rank("dense").cast(pl.UInt32) for name in ("visit", "page")]
    lines = pl.read_parquet(source).with_columns(numbered).sort("visit", "step")
    counts = {"rusket": with_rusket, "cspade": with_cspade}[peer](lines, int(min_count))
    print(len(counts), sum(counts))
