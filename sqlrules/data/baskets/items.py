"""Decides which item each spelling stands for. A few spellings are cleaned, and not every line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlrules.context import Context
from sqlrules.data.baskets.lines import BasketLines
from sqlrules.data.letter_case import report_merged
from sqlrules.data.missing import IN_NAMES
from sqlrules.engine.base import Engine
from sqlrules.engine.column_types import ColumnType
from sqlrules.engine.quoting import Table

_STEPS = "data/baskets"


@dataclass(frozen=True)
class Naming:
    merges_case: bool
    has_case_variants: bool = False
    has_default_words: bool = False
    """Where no word means "no value", whether an item is spelled like one that would by default."""
    words: Sequence[str] = ()
    """The words for "no value"."""
    missing_lines: Sequence[tuple[str, int]] = ()
    """Those of them that stand for an item, each with its number of lines."""

    @property
    def changes_items(self) -> bool:
        """Whether any spelling stands for anything but its own trimmed text."""
        return bool(self.missing_lines) or (self.merges_case and self.has_case_variants)


def count_spellings(
    engine: Engine, lines: Table, kind: ColumnType, segmented: bool, has_quantity: bool = False
) -> Table:
    """The lines of each spelling in each segment, with the trimmed spelling as its `item`."""
    values = {"lines": lines, "is_text": kind.is_text, "segmented": segmented, "has_quantity": has_quantity}
    return engine.create("spellings", f"{_STEPS}/spellings", **values)


def choose_naming(
    engine: Engine, spellings: Table, kind: ColumnType, words: Sequence[str], merge_case: bool | None
) -> Naming:
    """With `merge_case` left open, letter case counts only in single letters and in codes such as `aB3x`."""
    if not kind.is_text:
        return Naming(merge_case is not False)
    has_variants, case_matters, has_missing = engine.fetch_one(
        f"{_STEPS}/item_traits", spellings=spellings, words=words or IN_NAMES
    )
    if merge_case is None:
        merge_case = not case_matters
    missing = engine.fetch(f"{_STEPS}/missing_items", spellings=spellings, words=words) if has_missing and words else []
    return Naming(merge_case, has_variants, bool(has_missing), words, [(word, lines) for word, lines in missing])


def name_items(context: Context, spellings: Table, naming: Naming) -> tuple[Table, int]:
    """The table (spelling, item), and how many spellings it merges into an item in another letter case."""
    merges = naming.merges_case and naming.has_case_variants
    names = context.engine.create(
        "item_names", f"{_STEPS}/item_names", spellings=spellings, words=naming.words, merges_case=merges
    )
    for spelling, item, count in context.engine.fetch(f"{_STEPS}/merged_spellings", names=names) if merges else []:
        report_merged(context, count, spelling, item)
        return names, count
    return names, 0


def renamed(engine: Engine, spellings: Table, names: Table) -> Table:
    """The spellings, each with the item that `names` gives it."""
    return engine.create("spellings", f"{_STEPS}/renamed_spellings", spellings=spellings, names=names)


def names_in(engine: Engine, baskets: BasketLines) -> Table:
    """The table (spelling, item) that the baskets were read with."""
    return engine.create("item_names", f"{_STEPS}/names_in_use", spellings=baskets.spellings)


def with_lines(engine: Engine, baskets: BasketLines, lines: Table, segmented: bool) -> BasketLines:
    """Some of the baskets' lines, counted afresh."""
    spellings = count_spellings(engine, lines, baskets.item_type, segmented)
    return replace(baskets, lines=lines, spellings=renamed(engine, spellings, names_in(engine, baskets)))


def with_merged_segments(context: Context, lines: Table, spellings: Table, merge_case: bool | None) -> Table:
    """The lines, with segments such as `North` and `NORTH` made one as items are."""
    engine, columns = context.engine, context.engine.columns(lines)
    if merge_case is False or not columns["segment"].is_text:
        return lines
    segments = engine.create("segment_spellings", f"{_STEPS}/segment_spellings", spellings=spellings)
    naming = choose_naming(engine, segments, columns["segment"], (), merge_case)
    if not naming.changes_items:
        return lines
    names, _ = name_items(context, segments, naming)
    return engine.view("lines", f"{_STEPS}/renamed_segments", lines=lines, columns=columns, names=names)
