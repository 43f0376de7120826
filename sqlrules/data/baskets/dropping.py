"""Leaves out the lines that should not count: what was returned, and baskets that are too large."""

from sqlrules.context import Context
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.text import counted

_STEPS = "data/baskets"


def has_returns(engine: Engine, spellings: Table) -> bool:
    return bool(engine.fetch_one(f"{_STEPS}/unsold_lines", table=spellings)[0])


def without_returns(context: Context, lines: Table, names: Table, quantity: str, segmented: bool) -> Table:
    """An item whose quantities in a basket sum to zero or less was not bought. A basket of just those vanishes."""
    engine = context.engine
    returned = engine.create("returned", f"{_STEPS}/returned", lines=lines, names=names, segmented=segmented)
    if not returned.rows:
        return lines
    [count] = engine.fetch_one(f"{_STEPS}/unsold_lines", table=returned)
    context.notice(
        f"Left out {counted(count, 'line')} of items that were not bought, since their {quantity} in the basket "
        "sums to zero or less. --keep-returns counts them."
    )
    return engine.view(
        "bought_lines", f"{_STEPS}/without_lines", lines=lines, dropped=returned, segmented=segmented, by_item=True
    )


def without_large_baskets(context: Context, lines: Table, names: Table, most: int, segmented: bool) -> Table:
    engine = context.engine
    large = engine.create(
        "large_baskets", f"{_STEPS}/large_baskets", lines=lines, names=names, most=most, segmented=segmented
    )
    if not large.rows:
        return lines
    context.notice(f"Left out {counted(large.rows, 'basket')} with more than {counted(most, 'item')}.")
    return engine.view(
        "kept_lines", f"{_STEPS}/without_lines", lines=lines, dropped=large, segmented=segmented, by_item=False
    )
