"""Times one command of sqlrules that writes result tables."""

import json
import tempfile
from typing import Any

from benchmarks.timing import SQLRULES, Timing, timed


def timed_run(*arguments: object, runs: int = 1, out: str = "tables/") -> tuple[Timing, dict[str, Any]]:
    """The timing, and the row of `runs`. The tables go to a passing folder."""
    with tempfile.TemporaryDirectory() as folder:
        timing = timed([*SQLRULES, *arguments, "--out", f"{folder}/{out}", "--json"], runs).checked()
    return timing, json.loads(timing.output)
