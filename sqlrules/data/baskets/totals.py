"""Leaves out the subtotals and notes that a report puts between the lines of its orders."""

from dataclasses import replace

from sqlrules.context import Context
from sqlrules.data.baskets.evidence import Evidence
from sqlrules.sources.opened import Source
from sqlrules.text import counted


def without_totals(context: Context, source: Source, evidence: Evidence, key: list[str], item: str) -> Source:
    """Such a row lacks the key or the item, and has a word such as `Subtotal` in the other."""
    # Other sources are seldom reports, so they are searched only if their first rows have blanks.
    if not source.is_text and all(count.filled == count.rows for count in evidence.counts([key, [item]])):
        return source
    keys = {name: source.columns[name] for name in key}
    values = {"source": source.table, "keys": keys, "column": item, "kind": source.columns[item]}
    count, example = context.engine.fetch_one("data/baskets/totals", counting=True, **values)
    if not count:
        return source
    context.notice(f"Left out {counted(count, 'row')} of totals or notes, such as {example!r}.")
    return replace(source, table=context.engine.view("order_lines", "data/baskets/totals", counting=False, **values))
