"""Turns a source of any shape into basket lines."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sqlrules.engine.quoting import Sql, Table
from sqlrules.inputs.columns import find_column
from sqlrules.inputs.options import BasketOptions
from sqlrules.inputs.sources import read_table
from sqlrules.results.run import Run


@dataclass
class BasketLines:
    lines: Table
    """`basket` and `item`, with `segment` for --by and `value` for --value."""
    keys: list[str]
    """The source's names for the parts of `basket`, which is a struct when there are several."""
    item_type: str
    labels: Table | None = None
    """`item` and `label`."""
    ancestors: Table | None = None
    """`item` and `ancestor`, for every level above it."""
    facts: dict[str, Any] = field(default_factory=dict)
    """What `read_baskets_as_before` needs, beside the settings, to read new data in the same way."""


def read_baskets(run: Run, options: BasketOptions) -> BasketLines:
    source = read_table(run, options)
    columns = run.engine.columns(source)
    lists = [name for name, kind in columns.items() if kind.endswith("]")]
    item = find_column(columns, options.item or (lists[0] if lists else list(columns)[1]), "--item")
    keys = [find_column(columns, name, "--basket") for name in options.basket] or ([] if lists else [*columns][:1])
    lines = run.engine.view(
        "lines", "inputs/first_lines", source=source, keys=keys, item=item, listed=item in lists,
        by=Sql(options.by or ""), value=Sql(options.value or ""),
    )  # fmt: skip
    return BasketLines(lines, keys or ["basket"], columns[item].removesuffix("[]"))


def read_baskets_as_before(
    run: Run, options: BasketOptions, settings: Mapping[str, Any], facts: Mapping[str, Any]
) -> BasketLines:
    """Read new data as a stored run read its own, but for the options that are given now."""
    return read_baskets(run, options)
