"""The mining jobs that the benchmarks share."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import data


@dataclass(frozen=True)
class Workload:
    source: Callable[[], Path]
    support: str
    confidence: str

    def arguments(self) -> list[object]:
        thresholds = ["--min-support", self.support, "--min-confidence", self.confidence]
        return ["mine", self.source(), *thresholds, "--max-consequent", 1]


def workloads(scale: float = 1) -> dict[str, Workload]:
    """The public ones are there only if SQLRULES_DATA is set. `scale` shrinks the invented ones."""

    def baskets(count: int) -> int:
        return round(count * scale)

    invented = {
        "shop-low": Workload(partial(data.shop, baskets(3_000_000)), "0.0005", "0.2"),
        "shop-high": Workload(partial(data.shop, baskets(3_000_000)), "0.005", "0.1"),
        "clickstream": Workload(partial(data.clickstream, baskets(2_000_000)), "0.0005", "0.3"),
        "catalogue": Workload(partial(data.catalogue, baskets(500_000), 70_000), "0.00002", "0.5"),
        "shuffled": Workload(partial(data.shuffled, baskets(1_000_000)), "0.001", "0.2"),
        "long-baskets": Workload(partial(data.long_baskets, baskets(20_000)), "0.03", "0.15"),
    }
    thresholds = {
        "chess": ("0.6", "0.9"),
        "connect": ("0.85", "0.95"),
        "mushroom": ("0.15", "0.9"),
        "retail": ("0.0002", "0.3"),
        "T10I4D100K": ("0.0005", "0.5"),
        "online-retail": ("0.005", "0.5"),
    }
    public = {name: Workload(partial(data.public, name), *pair) for name, pair in thresholds.items()}
    return invented | (public if data.has_public_data() else {})
