"""Reads the file of `learn --rules`."""

from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlrules.context import Context
from sqlrules.errors import InputError, OptionError
from sqlrules.learning.rules_file import RulesFile, parsed
from sqlrules.sources.text.decoding import decode

_LONGEST_LINE = 1_000_000


def read_rules_file(context: Context, given: object) -> RulesFile:
    if not isinstance(given, str | PathLike) or "\n" in str(given):
        raise OptionError("--rules takes the path of a text file. Write the rules to one first.")
    path = Path(given).expanduser()
    if not path.is_file():
        raise InputError(f"--rules: there is no file {path}. To write one, use export with --format rules.")
    with TemporaryDirectory() as folder:
        copy = Path(folder, "rules.txt")
        decode(context, path, path, copy, None, _LONGEST_LINE)
        text = copy.read_text(encoding="utf-8")
    if not text.strip():
        raise InputError(f"--rules: {path} is empty.")
    return parsed(str(path), text)
