"""Finds the column that a user means, and tells the kinds of column apart."""

import re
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


def named_column(names: Iterable[str], expression: str) -> str | None:
    """The column, if the expression is just its name. `a*b` is not the column `ab`."""
    column = match_column(names, expression)
    return column if column and not (set(expression) - set(column)) & set("()*/+-|") else None


def mentioned(names: Iterable[str], *expressions: str | None) -> list[str]:
    """The columns that users' SQL may refer to."""
    names = list(names)
    expressions = tuple(named_column(names, given) or given for given in expressions if given)
    sql = " ".join(map(str, expressions)).replace('""', '"').casefold()
    return [name for name in names if sql and re.search(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", sql)]


def is_text(kind: str) -> bool:
    return kind == "VARCHAR" or (kind.startswith("ENUM") and not is_list(kind))


def is_list(kind: str) -> bool:
    return kind.endswith("]")


def is_nested(kind: str) -> bool:
    return is_list(kind) or kind.startswith(("STRUCT", "TUPLE", "MAP", "UNION"))


def is_number(kind: str) -> bool:
    return re.fullmatch(r"U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)|FLOAT|DOUBLE|DECIMAL\(.*\)", kind) is not None
