"""Calls a command's Python function, and prints what comes back."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from sqlrules.cli.flags import Flags
from sqlrules.commands import find_command
from sqlrules.commands.shared.options import RunOptions
from sqlrules.commands.shared.run import brief_use
from sqlrules.redaction import redacted
from sqlrules.text import printable, printable_lines, to_json


def invoke(name: str, arguments: Sequence[str]) -> None:
    function = find_command(name)
    flags = Flags(function)
    keywords = flags.parse(arguments) if arguments else None
    if keywords is None:
        print(flags.help())
        return
    as_json, quiet = keywords.pop("json", False), keywords.pop("quiet", False)
    saves = issubclass(function.options, RunOptions)
    if saves and "out" not in keywords and (stem := _source_stem(keywords)):
        keywords["out"] = f"{stem}_{function.options.default_suffix}{'/' if 'spark' in keywords else '.duckdb'}"
    with brief_use():
        text = _text_of(function(**keywords), as_json, quiet)
    if text:
        print(text, flush=True)
    if saves and "out" in keywords and not quiet:
        print(printable(f"Saved to {keywords['out']}"), file=sys.stderr)


def _text_of(returned: Any, as_json: bool, quiet: bool) -> str:
    if as_json:
        return to_json(returned.as_json() if hasattr(returned, "as_json") else {"out": returned})
    if quiet:
        return ""
    text = repr(returned.summary()) if hasattr(returned, "summary") else str(returned)
    # Exported SQL must reach a file or a pipe exactly as it is.
    return printable_lines(text) if sys.stdout.isatty() else text


def _source_stem(keywords: dict[str, Any]) -> str | None:
    """`sales` for sales.csv.gz, sales/ and sales/*.parquet alike."""
    if "source" not in keywords:
        return "query" if "query" in keywords else keywords.get("table")
    source = keywords["source"]
    # Of a URL, the host and the path are safe to show.
    path = Path(redacted(source).partition("?")[0].rpartition("@")[2] if "://" in source else source).absolute()
    names = (Path(part.removesuffix(".gz").removesuffix(".zst")).stem for part in reversed(path.parts))
    stems = (re.split(r"[-_. ]*[*?]", name)[0] for name in names)
    return next((stem for stem in stems if stem.strip(".")), "source")
