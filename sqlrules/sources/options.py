"""The options that say where the data is, and how to read it."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal

from sqlrules import options
from sqlrules.errors import OptionError
from sqlrules.options import Options

SOURCE = "Source"
DecimalMark = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy"]
SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}


@dataclass
class SourceOptions(Options):
    source: Any = options.argument(
        "A Parquet file, glob or folder; a CSV, TSV, text, JSON Lines or .xlsx file; or a .duckdb file.",
        "SOURCE",
        python_help="The path of a file, glob or folder; a pandas or Polars frame; an Arrow table; a DuckDB relation; "
        "or, where baskets are read, a list of baskets.",
    )
    _: KW_ONLY
    table: str | None = options.text("The table or view in a .duckdb source.", SOURCE, "NAME")
    query: str | None = options.text("A SELECT to read in place of SOURCE, or from a .duckdb SOURCE.", SOURCE, "SQL")
    where: str | None = options.text('Keep only the rows that meet a condition, such as "quantity > 0".', SOURCE, "SQL")
    sheet: str | None = options.text("The sheet of a workbook, by name or number.", SOURCE, "NAME")
    encoding: str | None = options.text("A text file's encoding, such as cp1252. Default: detected.", SOURCE, "NAME")
    separator: str | None = options.text(
        "What parts a text file's fields: a character, 'tab' or 'space'. Default: detected.", SOURCE, "CHAR"
    )
    skip: int | None = options.integer("Lines to skip above the header. Default: detected.", SOURCE, least=0)
    no_header: bool = options.flag("The file has no header: call its columns column1, column2, ...", SOURCE)
    decimal: DecimalMark | None = options.choice("The decimal mark in a text file.", SOURCE, DecimalMark)
    date_order: DateOrder | None = options.choice("How a text file orders a date like 01/02/2024.", SOURCE, DateOrder)
    missing: Sequence[str] = options.repeated(
        "A word that means 'no value', or '' for none. Default in a text file: NA, NULL and the like.", SOURCE, "WORD"
    )
    fill_down: Sequence[str] = options.repeated(
        "A column whose blank cells take the value above. Default: where the file leaves no doubt.", SOURCE, "COL"
    )
    keep_blanks: bool = options.flag("Leave blank and merged cells blank: guess no --fill-down.", SOURCE)

    def check(self) -> None:
        super().check()
        if self.table is not None and self.query is not None:
            raise OptionError("Give --table or --query, not both.")
        if self.separator is not None:
            self.separator = SEPARATOR_NAMES.get(self.separator.lower(), self.separator)
            if len(self.separator) != 1 or self.separator in '"\r\n':
                raise OptionError(f"--separator must be one character, 'tab' or 'space', not {self.separator!r}.")
        try:
            "".encode(self.encoding or "utf-8")
        except LookupError, ValueError:
            raise OptionError(f"--encoding must be a name such as utf-8 or cp1252, not {self.encoding!r}.") from None
