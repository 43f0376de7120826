"""Times every command and option, through the command line and through Python, at three sizes."""

import argparse
import os
import shlex
import tempfile
import time
from pathlib import Path

import sqlrules
from benchmarks.command_inputs import Inputs
from benchmarks.command_lines import COMMAND_LINES
from benchmarks.markdown import print_head, print_row
from benchmarks.timing import SQLRULES, timed
from sqlrules.cli.flags import Flags

MOST_SECONDS = 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", metavar="TEXT", help="time only the command lines that hold one of these")
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 100_000, 1_000_000], help="in baskets")
    arguments = parser.parse_args()
    lines = [line for line in COMMAND_LINES if any(word in line for word in arguments.words or [""])]
    with tempfile.TemporaryDirectory() as scratch:
        sized = [Inputs(size, Path(tempfile.mkdtemp(dir=scratch))) for size in arguments.sizes]
        print_head("Command", *(f"{size:,}: {way}" for size in arguments.sizes for way in ("CLI", "API")))
        for line in lines:
            shown = line.replace("{folder}/", "").replace("{", "").replace("}", "")
            print_row(f"`{shown}`", *(cell for inputs in sized for cell in _both_ways(line, inputs)))


def _both_ways(line: str, inputs: Inputs) -> tuple[str, str]:
    """The command line saves its result, as it does by default. Python does not."""
    command, *words = (word.format_map(inputs) for word in shlex.split(line))
    function = getattr(sqlrules, command)
    flags = Flags(function)
    keywords = flags.parse(words) or {}
    with tempfile.TemporaryDirectory() as folder:
        out = ["--out", Path(folder, "out.duckdb")] if "out" in flags.specs and "out" not in keywords else []
        process = timed([*SQLRULES, command, *words, *out], seconds=MOST_SECONDS)
    if process.failure:
        return process.failure, process.errors.strip().rpartition(os.linesep)[2]
    started = time.perf_counter()
    result = function(**keywords)
    seconds = time.perf_counter() - started
    if isinstance(result, sqlrules.Result):
        result.close()
    return f"{process.seconds:.2f}", f"{seconds:.2f}"


if __name__ == "__main__":
    main()
