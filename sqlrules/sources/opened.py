"""What every reader is asked, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlrules.engine.column_types import Columns
from sqlrules.engine.quoting import Table

Lines = Literal["no", "maybe", "likely", "yes"]
"""Whether each line of a text file is a basket. "likely" yields only to a header with known names."""


@dataclass(frozen=True)
class Request:
    """What a command expects of its source. A reader uses what applies to its format."""

    as_lines: Lines = "no"
    trim: bool = True
    """Whether the cells of a text file lose their padding. Without it, the caller can see which columns have any."""
    columns: Sequence[str] = ()
    """The columns that options name, as the user spelled them. They help to choose among sheets."""


@dataclass
class Source:
    table: Table
    columns: Columns
    separator: str | None = None
    """Set for a text file or a sheet, all of whose cells are still text."""
    decimal: str | None = None
    """The decimal mark, where the format fixes it."""
    is_lines: bool = False
    """Whether each line was read as a list of items, in the column `items`."""
    has_empty_rows: bool = False
    """Whether rows of empty cells were left out."""
    merged_columns: Sequence[str] = ()
    """The columns of a sheet in which a merged cell has given its value to every row that it spans."""
    guesses: dict[str, Any] = field(default_factory=dict)

    @property
    def is_text(self) -> bool:
        """Whether it is a text file or a sheet, which has no types and no NULL of its own."""
        return self.separator is not None or self.is_lines
