"""A model's rules as text that a person can edit: one rule on each line, with comments."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from sqlrules.errors import InputError, LimitError
from sqlrules.learning.conditions import Condition, Conjunction

MOST_RULES = 10_000
_KEYWORDS = ("if", "and", "or", "then", "in", "is", "not", "null", "between")
_OPERATORS = {"=": "in", "==": "in", "<>": "not in", "!=": "not in", "≠": "not in", "≤": "<=", "≥": ">="}
_TOKEN = re.compile(
    r"""\s*(?:
    e(?P<escaped>"(?:[^"\\]|\\.)*")
    | '(?P<single>(?:[^']|'')*)' | "(?P<double>(?:[^"]|"")*)" | [\u2018\u201c](?P<curly>.*?)[\u2019\u201d](?!\w)
    | (?P<comment>(?:\#|--\s).*)
    | (?P<sign>[<>=!≤≥≠]+|[(),:])
    | (?P<word>[^\s'"<>=!≤≥≠(),\#\u2018\u201c]*[^\s'"<>=!≤≥≠(),\#\u2018\u201c:])
    | (?P<stray>\S)
    )""",
    re.VERBOSE,
)
# In the shape of a condition, T stands for a name or a value.
_CONDITION = re.compile(
    r"T (?:(?P<compare>==?|<>|[!<>]=|[<>≤≥≠]) T|(?P<among>(?:not )?in) \( T(?: , T)* \)|(?P<null>is (?:not )?null))"
)
_HOW_TO_WRITE = "A rule is such as: age <= 30 and plan in ('basic', 'plus') and region is not null"
_HINTS = {
    "or": "A rule has no 'or'. Use 'in', or put each alternative on a line of its own.",
    "then": "A rule has conditions alone. What it predicts is counted from the rows.",
    "between": "Write a range as two conditions, as in: age >= 18 and age <= 30",
}


class WrittenCondition(NamedTuple):
    """As typed. Neither the column nor the values have been looked up."""

    column: str
    operator: str
    values: tuple[str, ...]


@dataclass
class RulesFile:
    name: str
    scorecard: bool = False
    positive: str | None = None
    rules: dict[int, list[WrittenCondition]] = field(default_factory=dict)
    """By the number of their line."""

    def problem(self, line: int, what: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {what}")


class _Token(NamedTuple):
    shape: str
    """'T' for a name or a value, and otherwise the keyword or sign."""
    text: str = ""


def written(
    heading: Sequence[str], scorecard: bool, positive: str | None, rules: Sequence[tuple[Conjunction, str]]
) -> str:
    """Each rule comes with a remark. One that has no conditions gets its remark alone."""
    lines = [*map(_comment, heading), "", f"model: {'scorecard' if scorecard else 'list'}"]
    lines += [""] if positive is None else [f"positive: {_quoted(positive)}", ""]
    for rule, remark in rules:
        conditions = " and ".join(map(_condition_text, rule.conditions))
        lines.append(f"{conditions}  {_comment(remark)}".lstrip())
    return "\n".join(lines)


def parsed(name: str, text: str) -> RulesFile:
    file = RulesFile(name)
    for number, line in enumerate(text.split("\n"), 1):
        try:
            tokens = _tokens(line)
            if [token.shape for token in tokens] == ["T", ":", "T"]:
                _take_setting(file, tokens[0].text.lower(), tokens[2].text)
            elif tokens:
                file.rules[number] = _conditions(tokens[1:] if tokens[0].shape == "if" else tokens)
        except ValueError as problem:
            raise file.problem(number, f"cannot read {line.strip()[:200]!r}. {problem}") from None
        if len(file.rules) > MOST_RULES:
            raise LimitError(f"{name} has over {MOST_RULES:,} rules, which is the most that --rules takes.")
    return file


def _take_setting(file: RulesFile, name: str, value: str) -> None:
    if name == "positive":
        file.positive = value
    elif name == "model" and value.lower() in ("list", "scorecard"):
        file.scorecard = value.lower() == "scorecard"
    else:
        raise ValueError("The settings are 'model: list', 'model: scorecard' and 'positive: CLASS'.")


def _conditions(tokens: list[_Token]) -> list[WrittenCondition]:
    parts: list[list[_Token]] = [[]]
    for token in tokens:
        if token.shape in _HINTS:
            raise ValueError(_HINTS[token.shape])
        parts.append([]) if token.shape == "and" else parts[-1].append(token)
    conditions = []
    for part in parts:
        found = _CONDITION.fullmatch(" ".join(token.shape for token in part))
        if not found:
            raise ValueError(_HOW_TO_WRITE)
        column, *values = (token.text for token in part if token.shape == "T")
        operator = found["compare"] or found["among"] or found["null"]
        conditions.append(WrittenCondition(column, _OPERATORS.get(operator, operator), tuple(values)))
    return conditions


def _tokens(line: str) -> list[_Token]:
    """Words that follow each other are one name or value, so `Monthly Charges` needs no quotes."""
    tokens = []
    for is_text, run in groupby(_TOKEN.finditer(line), key=lambda found: _is_bare_text(found["word"])):
        if is_text:
            tokens.append(_Token("T", "".join(found[0] for found in run).strip()))
        else:
            tokens += [_token(found) for found in run if not found["comment"]]
    return tokens


def _is_bare_text(word: str | None) -> bool:
    return word is not None and word.lower() not in _KEYWORDS


def _token(found: re.Match[str]) -> _Token:
    kind, text = found.lastgroup, found[found.lastgroup or 0]
    if kind == "stray":
        raise ValueError("A quote is not closed.")
    if kind in ("sign", "word"):
        return _Token(text.lower())
    quote = {"single": "'", "double": '"'}.get(kind or "", "")
    return _Token("T", json.loads(text) if kind == "escaped" else text.replace(quote * 2, quote))


def _condition_text(condition: Condition) -> str:
    name = condition.column
    is_plain = re.fullmatch(r"\w+", name) and _is_bare_text(name)
    is_bare = condition.type in ("number", "double", "boolean")
    return condition.spelled(
        name if is_plain else _quoted(name, '"'), [value if is_bare else _quoted(value) for value in condition.values]
    )


def _quoted(text: str, quote: str = "'") -> str:
    """As in SQL. Text with a line break or another unprintable character is written as JSON, after an `e`."""
    return f"{quote}{text.replace(quote, quote * 2)}{quote}" if text.isprintable() else f"e{json.dumps(text)}"


def _comment(text: str) -> str:
    return f"# {''.join(sign if sign.isprintable() else ' ' for sign in text)}"
