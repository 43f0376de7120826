"""Rewords messages for Python. They are all written with flags, and this is the one place that makes them keywords."""

import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from sqlrules.errors import Error
from sqlrules.options import DECLARED, Spec
from sqlrules.redaction import redacted
from sqlrules.text import as_flags, as_keywords, flag_of, python_wordings, worded_in_python

_QUOTED = r"""(?<!\w)(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")(?!\w)"""
_SQL_FROM_THE_ENGINE = r"\bLINE \d+:.*"
# A full stop ends a sentence, unless more follows it, as in a file's name.
_END = r"(?![\w/\\=-]|\.\w)"
_NUMBER = rf"\d+(?:,\d\d\d)*(?:\.\d+)?(?:e-?\d+)?(?!%){_END}"


def as_command(name: str, arguments: Sequence[str], options: Mapping[str, object]) -> str:
    """A command line for an error to suggest. Raised to Python, the error has the same call in its place."""
    arguments = [redacted(argument) for argument in arguments]
    options = {keyword: redacted(value) if isinstance(value, str) else value for keyword, value in options.items()}
    return worded_in_python(
        f"{shlex.join(['sqlrules', name, *arguments])} {as_flags(options)}",
        f"sqlrules.{name}({', '.join([*map(repr, arguments), as_keywords(options)])})",
    )


@contextmanager
def errors_in_keywords(*arguments: object, **keywords: object) -> Iterator[None]:
    """Reword an error that leaves the block. It is told what the caller gave, so that their own text stays as it is."""
    wordings: dict[str, str] = {}
    outer = python_wordings.set(wordings)
    try:
        yield
    except Error as problem:
        for text in _texts_in([*arguments, *keywords.values()]):
            # A message may quote one line of a query, or a path from another folder on.
            wordings |= {part: part for part in re.split(r"[\n/\\]", text) if "--" in part or part.isupper()}
        for keyword, value in keywords.items():
            wordings |= {f"{flag_of(keyword)} {text}": f"{keyword}={text!r}" for text in _texts_in([value])}
        problem.args = (in_keywords(str(problem), wordings),)
        raise
    finally:
        python_wordings.reset(outer)


def in_keywords(message: str, wordings: Mapping[str, str] = {}) -> str:
    """`--max-size 2` becomes `max_size=2`. What stands in quotes stays, and `wordings` settles any other passage."""
    # Another thread may be loading a command, and so declaring more options.
    declared = DECLARED.copy()
    names = {spec.metavar or "" if spec.positional else flag_of(name): name for name, spec in declared.items()}
    passages = sorted((passage for passage in wordings if passage in message), key=len, reverse=True)
    settled = [rf"{re.escape(passage)}(?![\w-]|[.,]\d)" for passage in passages]
    option = rf"(?<![^\s(])(?P<option>{'|'.join(map(re.escape, names))}){_END}"
    pattern = re.compile("|".join([*settled, _QUOTED, _SQL_FROM_THE_ENGINE, option]))
    reworded, done = "", 0
    while found := pattern.search(message, done):
        reworded, done = reworded + message[done : found.start()], found.end()
        if not found["option"]:
            reworded += wordings.get(found[0], found[0])
            continue
        name = names[found[0]]
        value, length = _value_after(DECLARED[name], message[done:], is_example=reworded.endswith("as in "))
        # A keyword that is an ordinary word, such as `out`, needs marks to stand out in a sentence.
        reworded += f"{name}={value}" if value else name if "_" in name else f"`{name}`"
        done += length
    return reworded + message[done:]


def _value_after(spec: Spec, rest: str, is_example: bool) -> tuple[str, int]:
    """The value that follows a flag, as Python writes it, and its length in the message. Often prose follows."""
    if spec.is_switch:
        return "True", 0
    if found := re.match(rf" ({_QUOTED})", rest):
        return found[1], found.end()
    if found := re.match(rf" ({_NUMBER})", rest):
        return found[1].replace(",", "_"), found.end()
    word = "|".join([*spec.choices, r"[\d.]+%", r"[A-Z]+/", *[r"[\w-]+"] * is_example])
    others = f"(?: or (?:{'|'.join(spec.choices)}))*" if spec.choices else ""
    if found := re.match(rf" ((?:{word}){others})(?!\w)", rest):
        return " or ".join(map(repr, found[1].split(" or "))), found.end()
    return "", 0


def _texts_in(values: Sequence[object]) -> Iterator[str]:
    for value in values:
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, str | os.PathLike) and (text := os.fsdecode(each)):
                yield text
