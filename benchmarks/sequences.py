"""`sequences` beside cSPADE and rusket, and its time and memory at scale: python -m benchmarks.sequences"""

import argparse
import gzip
import os
import sys
import tempfile
from pathlib import Path

import duckdb
import pyarrow as pa

from benchmarks import data
from benchmarks.markdown import print_head, print_row
from benchmarks.timing import SQLRULES, Timing, timed

_PUBLIC = {"kosarak": 200, "bible": 200, "fifa": 2500}
_PEERS = ("cspade", "rusket")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=1_000_000)
    parser.add_argument("--peer-python", default=sys.executable, help="one that has the peers installed")
    arguments = parser.parse_args()
    workloads = {"visits": (data.visits(arguments.visits), arguments.visits // 2000)}
    if data.has_public_data():
        workloads |= {name: (_public(name), count) for name, count in _PUBLIC.items()}
    print_head("Workload", "Count", "Patterns", "sqlrules", "cSPADE", "rusket")
    for name, (source, count) in workloads.items():
        ours, answer = _ours(source, "--min-count", count, "--no-rules")
        job = [arguments.peer_python, Path(__file__).with_name("sequence_peers.py")]
        peers = [timed([*job, peer, source, count], seconds=max(4 * ours.seconds, 20)) for peer in _PEERS]
        if any(not peer.failure and peer.output.split()[-2:] != list(map(str, answer)) for peer in peers):
            sys.exit(f"The patterns of {name} differ.")
        print_row(name, f"{count:,}", f"{answer[0]:,}", ours, *peers)
    visits, count = workloads["visits"]
    print_head("Visits", "Cost")
    print_row("no options", _ours(visits)[0])
    print_row("`--max-gap 1`", _ours(visits, "--max-gap", 1)[0])
    larger = ("--min-count", 10 * count, "--no-rules", "--memory-limit", "2GB")
    print_row("ten times as many, under `--memory-limit 2GB`", _ours(data.visits(10 * arguments.visits), *larger)[0])


def _ours(source: Path, *options: object) -> tuple[Timing, tuple[int, int]]:
    with tempfile.TemporaryDirectory() as folder:
        timing = timed([*SQLRULES, "sequences", source, *options, "--out", f"{folder}/"], seconds=3600).checked()
        [answer] = duckdb.read_parquet(f"{folder}/sequences.parquet").aggregate("count(*), sum(count)").fetchall()
    return timing, answer


def _public(name: str) -> Path:
    file = data.CACHE / f"{name}.parquet"
    with gzip.open(Path(os.environ["SQLRULES_DATA"], "sequences", f"{name}.txt.gz"), "rt") as lines:
        rows = [(visit, step, page) for visit, line in enumerate(lines) for step, page in enumerate(line.split())]
    duckdb.from_arrow(pa.table(list(zip(*rows, strict=True)), names=["visit", "step", "page"])).write_parquet(str(file))
    return file


if __name__ == "__main__":
    main()
