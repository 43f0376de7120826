"""Reads sources as the commands do, and gives back plain Python values."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from sqlrules.commands.shared.options import EngineOptions
from sqlrules.commands.shared.run import Run
from sqlrules.data.baskets.options import BasketOptions
from sqlrules.data.baskets.read import read_baskets
from sqlrules.data.tables import read_table
from sqlrules.sources.options import SourceOptions

TEN = [
    basket.split()
    for basket in (
        *("coffee bread butter", "milk beer bread butter", "coffee bread butter", "milk coffee bread butter"),
        *("beer", "butter", "bread", "beans", "rice beans", "rice"),
    )
]
TEN_LINES = [(number, item) for number, basket in enumerate(TEN, 1) for item in basket]
TEN_ITEMS = sorted({item for basket in TEN for item in basket})


def bag(baskets):
    return Counter(map(frozenset, baskets))


def csv_text(header, rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in [*([header] if header else []), *rows])


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


@dataclass
class Read:
    lines: list[dict]
    keys: list[str]
    guesses: dict
    labels: dict
    ancestors: set

    @property
    def by_key(self):
        """Each basket's items, by its key, or by (segment, key) where there are segments."""
        baskets = defaultdict(set)
        for line in self.lines:
            key = tuple(line["basket"].values()) if isinstance(line["basket"], dict) else line["basket"]
            if key is not None:
                baskets[(line["segment"], key) if "segment" in line else key] |= {line["item"]} - {None}
        return dict(baskets)

    @property
    def baskets(self):
        return bag(self.by_key.values())


def read(source=None, connection=None, **options):
    with Run("mine", EngineOptions(connection=connection)) as run:
        found = read_baskets(run, BasketOptions(source, **options))

        def rows(table):
            return run.engine.fetch("engine/rows", table=table) if table else []

        columns = run.engine.columns(found.lines)
        assert columns["item"] == found.item_type
        lines = [dict(zip(columns, row, strict=True)) for row in rows(found.lines)]
        names = {row[0]: row[1] for row in run.engine.run(f"select spelling, item from {found.spellings.name}")}
        lines = [line | {"item": names[line["item"]]} for line in lines]
        return Read(lines, found.keys or ["basket"], run.guessed, dict(rows(found.labels)), set(rows(found.ancestors)))


def table(source=None, text=(), **options):
    """Each column's values."""
    with Run("learn", EngineOptions()) as run, run.engine.tuned(preserve_insertion_order=True):
        found = read_table(run, SourceOptions(source, **options), ignored=text).table
        rows = run.engine.fetch("engine/rows", table=found)
        return {name: [row[place] for row in rows] for place, name in enumerate(run.engine.columns(found))}
