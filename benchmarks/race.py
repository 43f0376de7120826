"""Races `sqlrules mine` against other miners, whole process against whole process, and checks their answers.

Each workload's figures are kept, so the race can be run a few workloads at a time. The table and the plot show all.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import duckdb

from benchmarks import overheads
from benchmarks.markdown import print_head, print_row
from benchmarks.timing import SQLRULES, Command, Timing, median_of, timed
from benchmarks.workloads import Workload, workloads

KEPT = Path("build/race.json")
PEERS = {
    "pyfim": ("eclat", "fpgrowth"),
    "rusket": ("eclat", "fpgrowth"),
    "mlxtend": ("fpgrowth",),
    "efficient-apriori": ("apriori",),
}
REFERENCE = "pyfim"
# A peer is stopped at this many times sqlrules' time, but never sooner than this.
PATIENCE, LEAST_SECONDS, LEAST_FOR_REFERENCE = 3, 5, 20


@dataclass
class Heat:
    lines: int
    rules: int
    timings: dict[str, Timing]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD", help=f"of {', '.join(workloads())}. Default: all")
    parser.add_argument("--peer", action="append", choices=PEERS, help="race only this peer. Repeatable")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="shrinks the invented data")
    parser.add_argument("--plot", type=Path, default=Path("build/race.png"))
    arguments = parser.parse_args()
    known = workloads(arguments.scale)
    if unknown := set(arguments.names) - set(known):
        parser.error(f"no workload {', '.join(unknown)}. Public data needs SQLRULES_DATA.")

    heats = _load() if arguments.names else {}
    for name in arguments.names or known:
        print(f"Racing on {name}", file=sys.stderr)
        heats[name] = race(known[name], arguments.peer or PEERS, arguments.runs)
        _keep(heats)
    heats = {name: heats[name] for name in known if name in heats}
    print_table(heats)

    from benchmarks.race_plot import plot

    plot({name: heat.timings for name, heat in heats.items()}, arguments.plot)
    if not arguments.names:
        overheads.report(arguments.scale)


def race(workload: Workload, peers: Iterable[str], runs: int) -> Heat:
    source = workload.source()
    with tempfile.TemporaryDirectory() as folder:
        commands: dict[str, Command] = {
            "sqlrules": [*SQLRULES, *workload.arguments(), "--out", f"{folder}/", "--quiet"]
        }
        ours = timed(commands["sqlrules"]).checked()
        answer = _fingerprint(f"{folder}/rules.parquet", consequent="consequent[1]")
        samples = {"sqlrules": [ours]}
        for peer in peers:
            out = f"{folder}/{peer}.parquet"
            cap = max(LEAST_FOR_REFERENCE if peer == REFERENCE else LEAST_SECONDS, round(PATIENCE * ours.seconds))
            job = (source, workload.support, workload.confidence, out)
            command, timing = _fastest_algorithm(peer, job, cap)
            if not timing.failure and _fingerprint(out) != answer:
                sys.exit(f"{peer} and sqlrules find different rules in {source}: {_fingerprint(out)} and {answer}.")
            samples[peer] = [timing]
            if not timing.failure:
                commands[peer] = command
        for _ in range(runs - 1):
            for miner, command in commands.items():
                samples[miner].append(timed(command))
    [(lines,)] = duckdb.read_parquet(str(source)).count("*").fetchall()
    return Heat(lines, answer[0], {miner: median_of(timings) for miner, timings in samples.items()})


def _fastest_algorithm(peer: str, job: Command, cap: float) -> tuple[Command, Timing]:
    tried = []
    for algorithm in PEERS[peer]:
        command = [sys.executable, "-m", "benchmarks.peers", peer, algorithm, *job]
        timing = timed(command, seconds=cap)
        if timing.failure.startswith("exit"):
            print(timing.errors, file=sys.stderr)
        tried.append((command, timing))
        cap = cap if timing.failure else timing.seconds
    return min(tried, key=lambda trial: (bool(trial[1].failure), trial[1].seconds))


def _fingerprint(rules: str, consequent: str = "consequent") -> tuple[int, int]:
    """The number of rules, and a sum over their items and counts."""
    counts = "count::bigint, antecedent_count::bigint, consequent_count::bigint"
    digest = f"count(*), sum(hash(md5(to_json((list_sort(antecedent), {consequent}, {counts})))))"
    return duckdb.read_parquet(rules).aggregate(digest).fetchall()[0]


def print_table(heats: dict[str, Heat]) -> None:
    others = [peer for peer in PEERS if peer != REFERENCE]
    print_head("Workload", "Lines", "Rules", "sqlrules", REFERENCE, "Speed-up", "Memory share", *others)
    for name, heat in heats.items():
        ours, theirs = heat.timings["sqlrules"], heat.timings.get(REFERENCE)
        ratios = ["", ""]
        if theirs and not theirs.failure:
            ratios = [f"{theirs.seconds / ours.seconds:.2f}", f"{ours.megabytes / theirs.megabytes:.2f}"]
        rest = (heat.timings.get(peer, "") for peer in others)
        print_row(name, f"{heat.lines:,}", f"{heat.rules:,}", ours, theirs or "", *ratios, *rest)


def _keep(heats: dict[str, Heat]) -> None:
    KEPT.parent.mkdir(exist_ok=True)
    KEPT.write_text(json.dumps(heats, default=vars))


def _load() -> dict[str, Heat]:
    kept = json.loads(KEPT.read_text()) if KEPT.exists() else {}
    return {
        name: Heat(heat["lines"], heat["rules"], {miner: Timing(**own) for miner, own in heat["timings"].items()})
        for name, heat in kept.items()
    }


if __name__ == "__main__":
    main()
