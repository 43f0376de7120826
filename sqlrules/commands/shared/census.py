"""Counts the baskets that a command has read, and tells the user what it left out."""

from sqlrules.commands.shared.run import Run
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.patterns.coding.census import Census, count_baskets
from sqlrules.shares import Share
from sqlrules.text import counted


def take_census(run: Run, source: BasketLines, segmented: bool, min_support: Share = 0, min_count: int = 1) -> Census:
    run.announce_guesses()
    census = count_baskets(run.engine, source, segmented, min_support, min_count)
    if keyless := census.counts["lines_left_out"]:
        run.notice(f"Left out {counted(keyless, 'line')} with no {' or '.join(source.keys)}.")
    return census
