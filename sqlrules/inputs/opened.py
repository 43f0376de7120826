"""What every reader gives."""

from dataclasses import dataclass, field
from typing import Any, Literal

from sqlrules.engine.quoting import Table

Lines = Literal["no", "maybe", "likely", "yes"]
"""Whether each line of a text file is a basket. "likely" yields only to a header with known names."""


@dataclass
class Source:
    table: Table
    columns: dict[str, str]
    """Each column's name and type."""
    separator: str | None = None
    """Set for a text file or a sheet, all of whose cells are still text."""
    decimal: str | None = None
    """The decimal mark, where the format fixes it."""
    is_lines: bool = False
    """Whether each line was read as a list of items, in the column `items`."""
    has_empty_rows: bool = False
    """Whether rows of empty cells were left out."""
    guesses: dict[str, Any] = field(default_factory=dict)
