"""Hides the passwords, tokens and keys in a query or a URL."""

import re
from collections.abc import Collection

_HIDDEN = "***"
_PASSWORD = r"pass(?:word|wd|phrase)|pwd|secret|credentials?|authorization"
_KEY = r"(?:api|access|account|private|secret|encryption|footer|client|subscription)[_-]?key(?:[_-]?id)?|key_id"
# A name with any prefix, such as `client_secret` or `X-Amz-Security-Token`.
_NAME = rf"(?<![\w-])[\w-]{{0,40}}?(?:{_PASSWORD}|{_KEY}|token|signature)"
_LITERAL = r"(?:e?'((?:[^']|'')+)|\$\$(.+?)\$\$)"
# In each pattern, the last group that matches is the secret.
_PATTERNS = (
    # A URL's user:password@host. A path has one slash, and people leave an @ or a / in a password unescaped.
    r"\w:/+[^\s/:@']*:(?!\d+/)((?:[^\s']|''){1,4000})@",
    # A token in place of the user.
    r"\bhttps?:/+([^\s/:@']+)@",
    # A URL's parameters.
    rf"[?&](?:{_NAME}|key|sig|auth|pass|jwt)=([^\s&#'\"]+)",
    # An option of CREATE SECRET or ATTACH.
    rf"[(,]\s*(?:{_NAME}|key|connection_string)\s+{_LITERAL}",
    # A named argument, a field or a header. A bare `=` that follows no comma compares a column.
    rf"(?:{_NAME}['\"]?\s*(?::=|=>|:)|,\s*{_NAME}\s*=)\s*{_LITERAL}",
    rf"\bset\s+(?:\w+\s+)?{_NAME}\s*(?:=|to\b)\s*{_LITERAL}",
    r"\bbearer\s+(?=\S*\d)([\w.~+/=-]+)",
)
# In a connection string, a value with spaces stands in quotes or braces. In SQL, those quotes are doubled.
_CONNECTION_OPTION = rf"{_NAME} *= *(?:''(.+?)''|\{{(.+?)\}}|\"(.+?)\"|([^\s;']+))"
# The apostrophe of "source's" in a message starts no string.
_STRING_OR_COMMENT = r"--.*|/\*[\s\S]*?\*/|'(?!(?<=\w')[st]\b)((?:[^']|'')*)'?|\"([^\"]*)\"|\$\$([\s\S]*?)\$\$"


def secrets_in(text: str) -> list[str]:
    return [text[start:end] for start, end in _places(text)]


def redacted(text: str, known: Collection[str] = ()) -> str:
    """The text with *** for each secret. Those that are `known` from elsewhere go even where they stand alone."""
    alone = (found.span() for secret in known for found in re.finditer(rf"(?<!\w){re.escape(secret)}(?!\w)", text))
    parts, shown_from = [], 0
    for start, end in sorted([*_places(text), *alone]):
        if start >= shown_from:
            parts += [text[shown_from:start], _HIDDEN]
        shown_from = max(shown_from, end)
    return "".join([*parts, text[shown_from:]])


def _places(text: str) -> list[tuple[int, int]]:
    # Most runs hold only plain names, and need not wait for the patterns to compile.
    if not set(text) & set(":='$") and "bearer" not in text.lower():
        return []

    def matches(pattern: str, start: int = 0, end: int = len(text)) -> list[tuple[int, int]]:
        found = re.compile(pattern, re.IGNORECASE).finditer(text, start, end)
        return [each.span(each.lastindex or 0) for each in found]

    # Outside a string, `password=other` compares two columns.
    inside = (place for string in matches(_STRING_OR_COMMENT) for place in matches(_CONNECTION_OPTION, *string))
    return [*inside, *(place for pattern in _PATTERNS for place in matches(pattern))]
