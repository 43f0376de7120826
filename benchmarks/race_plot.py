"""The race's plot: each miner's time and memory on each workload."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from benchmarks.timing import Timing

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#999999")
_SHAPES = "osD^v"


def plot(heats: dict[str, dict[str, Timing]], file: Path) -> None:
    figure = Figure(figsize=(10, 1.5 + 0.36 * len(heats)), layout="constrained")
    time, memory = figure.subplots(1, 2, sharey=True)
    miners = dict.fromkeys(miner for timings in heats.values() for miner in timings)
    for miner, colour, shape in zip(miners, _COLOURS, _SHAPES, strict=False):
        finished = {
            row: timings[miner]
            for row, timings in enumerate(heats.values())
            if miner in timings and not timings[miner].failure
        }
        style = {"color": colour, "marker": shape, "linestyle": "", "zorder": 3 if miner == "sqlrules" else 2}
        time.plot([timing.seconds for timing in finished.values()], list(finished), label=miner, **style)
        memory.plot([timing.megabytes for timing in finished.values()], list(finished), **style)
    for axes, label in ((time, "Seconds"), (memory, "Peak memory, MB")):
        axes.set_xscale("log", subs=[2, 5])
        axes.set_xlabel(label)
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.xaxis.set_minor_formatter(StrMethodFormatter("{x:g}"))
        axes.grid(which="both", color="#eeeeee")
        axes.spines[["top", "right"]].set_visible(False)
    time.set_yticks(range(len(heats)), list(heats))
    time.invert_yaxis()
    title = "Further left is better. A miner that passed its cap has no mark."
    figure.legend(loc="outside upper center", ncols=len(miners), frameon=False, title=title)
    file.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(file, dpi=110)
