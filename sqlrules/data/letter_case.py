"""Makes one category of values that differ in letter case alone."""

from collections.abc import Sequence

from sqlrules.context import Context
from sqlrules.engine.quoting import Table
from sqlrules.text import counted

Variants = dict[str, dict[str, str]]
"""For each column in which letter case means nothing, each rarer spelling with the commonest one."""


def report_merged(context: Context, count: int, spelling: str, commonest: str) -> None:
    context.notice(
        f"Merged {counted(count, 'spelling')} into a commoner one, such as {spelling!r} into {commonest!r}. "
        "--keep-case keeps them apart."
    )


def merge_categories(context: Context, table: Table, columns: Sequence[str]) -> Variants:
    """Change these columns of a stored table, and give what was changed."""
    found = context.engine.fetch("data/features/case_variants", table=table, columns=columns) if columns else []
    variants: Variants = {columns[place]: {} for place, _, _ in found}
    merged = [row for row in found if row[1] is not None]
    for place, spelling, commonest in merged:
        variants[columns[place]][spelling] = commonest
    if merged:
        changed = {name: spellings for name, spellings in variants.items() if spellings}
        context.engine.fetch("data/features/respell", table=table, variants=changed)
        report_merged(context, len(merged), *merged[0][1:])
    return variants
