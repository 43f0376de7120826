"""Finds the column that a user means."""

import re
from collections.abc import Iterable, Iterator

import duckdb

from sqlrules.errors import InputError
from sqlrules.text import listed

_NAME = re.compile(r'"(?:[^"]|"")*"|`(?:[^`]|``)*`|\w+')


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


def named_column(names: Iterable[str], given: str) -> str | None:
    """The column, if that is all that the option names. `a*b` is not the column `ab`."""
    column = match_column(names, given)
    return column if column and not (set(given) - set(column)) & set("()*/+-|<>=") else None


def mentioned(names: Iterable[str], *expressions: str | None) -> list[str]:
    """The columns that the expressions refer to."""
    names, found = list(names), set()
    for given in map(str, filter(None, expressions)):
        column = named_column(names, given)
        found |= {column} if column else {column for _, column in references(names, given)}
    return [name for name in names if name in found]


def references(names: list[str], sql: str) -> Iterator[tuple[slice | None, str]]:
    """Each column in the SQL. One that is spelled as no engine would take it comes with its place in the text."""
    exact, encoded = {name.casefold(): name for name in names}, sql.encode(errors="replace")
    for offset, kind in duckdb.tokenize(encoded.decode()):
        token = _NAME.match(sql, len(encoded[:offset].decode()))
        if not token or kind.name not in ("identifier", "keyword") or sql[token.end() :].lstrip().startswith("("):
            continue
        quote = token[0][0]
        name = token[0][1:-1].replace(2 * quote, quote) if quote in '"`' else token[0]
        if name.casefold() in exact:
            yield None, exact[name.casefold()]
        elif kind.name == "identifier" and sql[: token.start()][-1:] != "." and (column := match_column(names, name)):
            yield slice(*token.span()), column
