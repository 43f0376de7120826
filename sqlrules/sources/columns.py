"""Finds the column that a user means."""

from collections.abc import Iterable

from sqlrules.errors import InputError
from sqlrules.text import listed


def plain(name: str) -> str:
    """A name without its letter case, spaces and punctuation: 'Order ID' and 'order_id' are both 'orderid'."""
    return "".join(filter(str.isalnum, name.casefold()))


def match_column(names: Iterable[str], wanted: object) -> str | None:
    """The one column of that name, however it is spelled, or None."""
    names = list(names)
    for spelling in (str, lambda name: name.strip().casefold(), plain):
        key = spelling(str(wanted))
        matches = [name for name in names if spelling(name) == key]
        if key and len(matches) == 1:
            return matches[0]
    return None


def find_column(names: Iterable[str], wanted: object, flag: str) -> str:
    """The source's own spelling of the column that `flag` names."""
    names = list(names)
    found = match_column(names, wanted)
    if found is None:
        raise InputError(f"{flag}: there is no column {str(wanted)!r}. The columns are: {listed(names, 30)}.")
    return found
