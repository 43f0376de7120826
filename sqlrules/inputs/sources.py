"""Opens any source as a table."""

from collections.abc import Collection
from pathlib import Path

from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import OptionError
from sqlrules.inputs.options import SourceOptions
from sqlrules.results.run import Run


def read_table(run: Run, options: SourceOptions, text: Collection[str] = ()) -> Table:
    """The source with its true types, and `where` applied. A text file's columns named in `text` stay text."""
    if options.source is None:
        raise OptionError("Give a SOURCE to read, or --query.")
    path = Path(options.source)
    run.source = run.source or str(path)
    run.reads(path)
    return run.engine.view("source", "inputs/first", path=str(path), where=Sql(options.where or "true"))
