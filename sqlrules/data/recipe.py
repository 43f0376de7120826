"""How a run read its source. It is stored with the result, so that later commands read new data alike."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Self

from sqlrules.data.cleaning import Cleaning
from sqlrules.sources.options import DateOrder, DecimalMark


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """The defaults are how sources were read before recipes were stored: every cell just as it stood."""

    missing: list[str] | None = field(default_factory=list)
    """The words that mean no value. None leaves them to the new source's own default."""
    fill_down: Sequence[str] = ()
    keep_blanks: bool = True

    def as_facts(self) -> dict[str, Any]:
        return {"recipe": asdict(self)}

    @classmethod
    def of(cls, run: Mapping[str, Any]) -> Self:
        """The recipe in a row of `runs`."""
        stored = run["facts"].get("recipe") or cls._from_settings(run["settings"], run["facts"])
        return cls(**{each.name: stored[each.name] for each in fields(cls) if each.name in stored})

    @classmethod
    def _from_settings(cls, settings: Mapping[str, Any], facts: Mapping[str, Any]) -> Mapping[str, Any]:
        """What a result without a recipe tells about its source."""
        return settings


@dataclass(frozen=True, kw_only=True)
class TableRecipe(Recipe):
    """For a table of records, as `learn` and `cluster` read it."""

    decimal: DecimalMark | None = None
    date_order: DateOrder | None = None
    target: str = "cluster"
    """A column, or an expression."""
    is_cleaned: bool = False
    """Whether text was trimmed and NaN was missing, in a source of any kind."""
    cleanings: Mapping[str, Cleaning] = field(default_factory=dict)
    """What SQL must do to a column of the source itself, to see the values that the rules were learnt from."""
    variants: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The columns in which letter case means nothing, with the spellings that training merged into the rules' own."""
    floating: Sequence[str] = ()
    """The columns whose type could hold NaN."""
    stray_words: Sequence[str] = ()
    """The words, such as `unknown`, that stood among numbers and were taken for missing."""

    @classmethod
    def _from_settings(cls, settings: Mapping[str, Any], facts: Mapping[str, Any]) -> Mapping[str, Any]:
        return {**settings, "target": facts.get("target", "cluster")}


@dataclass(frozen=True, kw_only=True)
class BasketRecipe(Recipe):
    """Fields that are named like an option hold that option's value, given or guessed."""

    shape: str = "long"
    basket: Sequence[str] = ()
    """Empty where each row is a basket and its key was guessed: new data may have another."""
    item: str | None = None
    list_was_text: bool = False
    item_separator: str | None = None
    true: Sequence[str] = ()
    ignore: Sequence[str] = ()
    columns: Mapping[str, str] = field(default_factory=dict)
    """With the shapes flags and table, the columns that held items, and their types."""
    cuts: Mapping[str, Any] | None = None
    """With the shape table, where each number or date was cut into ranges."""
    by: str | None = None
    time: str | None = None
    order_fields: Sequence[str] = ()
    """The columns whose value stands on one line of each basket, and holds for all its lines."""
    quantity: str | None = None
    keep_returns: bool = True
    keep_case: bool = True
    keep_segment_case: bool = True
    max_basket_size: int | None = None
    parent: Sequence[str] = ()
    catalog: str | None = None
    renamed_parents: Sequence[str] = ()
    """The parents that took their column's name, to differ from an item."""

    @classmethod
    def _from_settings(cls, settings: Mapping[str, Any], facts: Mapping[str, Any]) -> Mapping[str, Any]:
        found = facts.get("input", {})
        basket = () if found.get("key_was_found") else settings.get("basket", ())
        return {**settings, **found, "basket": basket, "item_separator": found.get("mark")}
