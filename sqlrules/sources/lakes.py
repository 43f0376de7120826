"""Refuses the files of a Delta, Iceberg or Hudi table, which still hold the rows that the table has deleted."""

import re
from collections.abc import Iterable
from pathlib import Path

from sqlrules.errors import InputError

_ICEBERG_METADATA = re.compile(r"(v\d+|\d+-[\da-f-]+)(\.gz)?\.metadata\.json(\.gz)?")


def refuse_lake_tables(paths: Iterable[Path]) -> None:
    for folder in sorted({folder for path in paths for folder in path.resolve().parents}):
        if kind := _kind_of_table(folder):
            raise InputError(
                f"{folder} is {kind} table, whose files include deleted and uncommitted rows. "
                "Export its current rows as Parquet, to a folder outside it."
            )


def _kind_of_table(folder: Path) -> str | None:
    if (folder / "_delta_log").is_dir():
        return "a Delta"
    if (folder / ".hoodie").is_dir():
        return "a Hudi"
    if any(_ICEBERG_METADATA.fullmatch(file.name) for file in (folder / "metadata").glob("*.metadata.json*")):
        return "an Iceberg"
    return None
