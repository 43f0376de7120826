"""The options of cluster."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlrules import options
from sqlrules.results.options import RunOptions
from sqlrules.sources.options import SourceOptions

CLUSTERS, COLUMNS = "Clusters", "Columns"


@dataclass(kw_only=True)
class ClusterOptions(RunOptions, SourceOptions):
    default_suffix = "clusters"

    k: int | None = options.integer("How many clusters to make. Default: chosen from 2 to 8.", CLUSTERS, most=100)
    seed: int = options.integer("Draws other starting centres.", CLUSTERS, default=0, least=0)
    ignore: Sequence[str] = options.repeated("A column to leave out of the distances and rules.", COLUMNS, "COL")
    categorical: Sequence[str] = options.repeated(
        "A column whose values are names, whatever they look like.", COLUMNS, "COL"
    )
    log_scale: Sequence[str] = options.repeated(
        "A number to compare on a log scale. Default: those that are heavily skewed.", COLUMNS, "COL"
    )
    linear: Sequence[str] = options.repeated("A number to keep off the log scale, however skewed.", COLUMNS, "COL")
