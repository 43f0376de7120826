"""What every reader is asked, and what it gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlrules.engine.column_types import Columns
from sqlrules.engine.quoting import Table

ITEMS = "items"
"""The column in which a reader gives each row's list of items."""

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

    keeps_order: bool = False
    """Whether a file of sequences gives a row for each item of each step, and not a basket for each sequence."""

    @property
    def takes_lists(self) -> bool:
        """Whether rows may become lists in a column `items`: no option says otherwise, or one names that column."""
        return self.as_lines == "maybe" or ITEMS in self.columns


@dataclass
class Source:
    table: Table
    columns: Columns
    separator: str | None = None
    """Set for a text file or a sheet, whose cells are still text, or lists of text."""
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
