"""Times whole processes: wall time and peak resident memory, under caps on both."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from statistics import median

import psutil

Command = Sequence[object]
SQLRULES = (sys.executable, "-m", "sqlrules")
_MAXRSS_PER_MEGABYTE = 1e6 if sys.platform == "darwin" else 1e6 / 1024
_POLL_SECONDS = 0.1


@dataclass(frozen=True)
class Timing:
    seconds: float
    megabytes: float
    failure: str = ""
    """The cap that stopped the process, or its exit code."""
    output: str = ""
    errors: str = ""

    def checked(self) -> Timing:
        if self.failure:
            sys.exit(f"A run failed ({self.failure}). {self.errors}")
        return self

    def __str__(self) -> str:
        return self.failure or f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def timed(command: Command, runs: int = 1, seconds: float = 600, megabytes: float = 8000) -> Timing:
    """The median of some runs, or the first that fails."""
    timings = []
    for _ in range(runs):
        # A child's peak memory starts at its parent's, so a small process in between does the measuring.
        stopwatch = [sys.executable, __file__, *map(str, (seconds, megabytes, *command))]
        timings.append(Timing(**json.loads(subprocess.check_output(stopwatch))))
        if timings[-1].failure:
            break
    return median_of(timings)


def median_of(timings: Sequence[Timing]) -> Timing:
    if failed := [timing for timing in timings if timing.failure]:
        return failed[0]
    return replace(
        timings[-1],
        seconds=median(timing.seconds for timing in timings),
        megabytes=median(timing.megabytes for timing in timings),
    )


def _measure(command: list[str], seconds: float, megabytes: float) -> Timing:
    passed_caps: list[str] = []

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while not passed_caps:
                time.sleep(_POLL_SECONDS)
                if time.perf_counter() - started > seconds:
                    passed_caps.append(f"over {seconds:.0f} s")
                elif child.memory_info().rss > megabytes * 1e6:
                    passed_caps.append(f"over {megabytes:,.0f} MB")
            for process in [*child.children(recursive=True), child]:
                process.kill()

    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        started = time.perf_counter()
        child = psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        threading.Thread(target=watch, daemon=True).start()
        _, status, usage = os.wait4(child.pid, 0)
        elapsed = time.perf_counter() - started
        code = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        failure = "" if code == 0 else passed_caps[0] if passed_caps else f"exit {code}"
        return Timing(elapsed, usage.ru_maxrss / _MAXRSS_PER_MEGABYTE, failure, output.read(), errors.read())


if __name__ == "__main__":
    print(json.dumps(asdict(_measure(sys.argv[3:], float(sys.argv[1]), float(sys.argv[2])))))
