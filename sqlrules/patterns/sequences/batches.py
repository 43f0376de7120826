"""Codes the lines, and parts the sequences into batches. No step joins two sequences, so each batch is joined alone."""

from math import ceil

from sqlrules.engine.duckdb import DuckDBEngine
from sqlrules.engine.quoting import Table
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/sequences"


def code_lines(census: Census, codes: Table) -> Table:
    """(sequence_id, time, item), where the item is a code."""
    engine = census.engine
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
            segmented=census.segmented,
        )
    engine.release(numbers)
    return lines


def batches_of(census: Census, lines: Table, tuning: Tuning, wanted: Table | None = None) -> list[Table]:
    """Views of the coded lines. With `wanted`, which are codes, only of the sequences that hold one that is named."""
    engine = census.engine
    # Spark parts the work by itself.
    count = min(ceil(lines.rows / tuning.batch_lines), tuning.most_batches) if isinstance(engine, DuckDBEngine) else 1
    return [
        engine.view("batch", f"{_STEPS}/batch", lines=lines, batch=batch, batches=count, wanted=wanted)
        for batch in range(max(count, 1))
    ]
