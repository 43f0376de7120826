"""Codes the lines, and parts the sequences into batches. No step joins two sequences, so each batch is joined alone."""

from dataclasses import dataclass
from math import ceil

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/sequences"
_LARGEST_SMALLINT = 2**15 - 1


@dataclass(frozen=True)
class CodedLines:
    table: Table
    """(sequence_id, time, item), where the item is a code."""
    longest: int
    """The most lines in a sequence."""
    is_whole_time: bool

    @property
    def step_type(self) -> Sql:
        return _narrowest_type(self.longest + 1)

    @property
    def before_all(self) -> int:
        """A step before every other, where steps count up to -1."""
        return -self.longest - 1


def code_lines(census: Census, codes: Table) -> CodedLines:
    engine, kind = census.engine, census.time_type
    engine.stage("Gathering sequences")
    numbers = engine.create("sequence_ids", f"{_STEPS}/sequence_ids", lines=census.lines, segmented=census.segmented)
    with engine.joins_as_written():
        lines = engine.create(
            "coded_lines",
            f"{_STEPS}/coded_lines",
            lines=census.lines,
            spellings=census.spellings,
            codes=codes,
            numbers=numbers,
            code_type=_narrowest_type(codes.rows),
            segmented=census.segmented,
        )
    [longest] = engine.fetch_one(f"{_STEPS}/longest", numbers=numbers)
    engine.release(numbers)
    return CodedLines(lines, longest, is_whole_time=not kind or not kind.is_number or kind.family == "integer")


def _narrowest_type(largest: int) -> Sql:
    """Most of the memory goes to rows of a few numbers."""
    return Sql("smallint" if largest <= _LARGEST_SMALLINT else "int")


def batches_of(census: Census, lines: Table, tuning: Tuning, wanted: Table | None = None) -> list[Table]:
    """Views of the coded lines. With `wanted`, which are codes, only of the sequences that hold one that is named."""
    engine = census.engine
    # Spark parts the work by itself.
    count = min(ceil(lines.rows / tuning.batch_lines), tuning.most_batches) if isinstance(engine, DuckDBEngine) else 1
    return [
        engine.view("batch", f"{_STEPS}/batch", lines=lines, batch=batch, batches=count, wanted=wanted)
        for batch in range(max(count, 1))
    ]
