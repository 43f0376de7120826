"""Cuts numbers and dates into bins, and gives every bin and category of every column a code of its own."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlrules.data.features import Feature
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import LimitError
from sqlrules.learning.conditions import Condition
from sqlrules.learning.histogram.amounts import Target
from sqlrules.learning.histogram.bounds import bound_between, is_plain
from sqlrules.learning.histogram.classes import Classes
from sqlrules.learning.histogram.selectors import Cell, Selector
from sqlrules.learning.tuning import Tuning
from sqlrules.learning.weights import Weights


def condition_on(feature: Feature, operator: str, values: Sequence[str]) -> Condition:
    family = feature.family
    if feature.type.is_number:
        family = "number" if all(is_plain(value, family) for value in values) else "double"
    return Condition(feature.name, operator, tuple(values), family, feature.cleaning)


@dataclass(frozen=True)
class CodedColumn:
    """NULL has the code `null`. The bins, from the lowest, or the categories have the codes that follow."""

    index: int
    feature: Feature
    null: int
    tuning: Tuning
    cuts: Sequence[str] = ()
    """The upper bound of each bin but the last."""
    values: Sequence[str] = ()
    """The categories, or the value in each bin where an integer column has only a few."""
    pooled: bool = False
    """Whether the last code stands for all the rare categories. No condition can list it."""

    @property
    def ordered(self) -> bool:
        return self.feature.kind != "category"

    @property
    def last(self) -> int:
        return self.null + (len(self.cuts) + 1 if self.ordered else len(self.values) + self.pooled)

    @property
    def search_tree(self) -> list[str]:
        """The cuts as the levels of a binary search, each the text of a list. The last cut fills up the levels."""
        depth = len(self.cuts).bit_length()
        padded = [*self.cuts, *self.cuts[-1:] * (2**depth - 1 - len(self.cuts))]
        return [f"[{', '.join(padded[2**level - 1 :: 2 ** (level + 1)])}]" for level in reversed(range(depth))]

    def is_listable(self, code: int) -> bool:
        return code != self.null and not (self.pooled and code == self.last)

    def passing(self, selector: Selector, cells: Iterable[Cell]) -> list[Cell]:
        return [cell for cell in cells if (selector.missing if cell[0] == self.null else selector.passes(cell[0]))]

    def conditions(self, selector: Selector) -> list[Condition]:
        """What a selector says of the source's column."""
        first = self.null + 1
        if selector.missing:
            return [condition_on(self.feature, "is null", [])]
        if self.ordered and list(self.values) == ["0", "1"] and (selector.low or selector.high):
            return [condition_on(self.feature, "in", [self.values[(selector.low or selector.high) - first]])]
        if codes := selector.only or selector.without:
            values = sorted((self.values[code - first] for code in codes), key=self._sort_key)
            return [condition_on(self.feature, "in" if selector.only else "not in", values)]
        bounds = [condition_on(self.feature, ">", [self.cuts[selector.low - first - 1]])] if selector.low else []
        bounds += [condition_on(self.feature, "<=", [self.cuts[selector.high - first]])] if selector.high else []
        return bounds or [condition_on(self.feature, "is not null", [])]

    def _sort_key(self, value: str) -> tuple[float, str]:
        return float(value) if self.feature.type.is_number else 0, value


def code_columns(
    engine: Engine, table: Table, target: Target, features: Sequence[Feature], exact: bool, tuning: Tuning
) -> list[CodedColumn]:
    """With `exact`, every category keeps its own code, and a number is cut wherever the class can change."""
    gaps = dict(_gaps(engine, table, target, features, exact, tuning))
    counts = _category_counts(
        engine, table, target.weights, features, tuning.most_exact_codes if exact else tuning.most_categories
    )
    columns: list[CodedColumn] = []
    for index, feature in enumerate(features):
        null = columns[-1].last + 1 if columns else 0
        if feature.kind == "category":
            columns.append(_categories(index, feature, null, counts[feature], exact, tuning))
        else:
            columns.append(_bins(index, feature, null, gaps.get(feature, []), tuning))
        if exact and columns[-1].last > tuning.most_exact_codes:
            widest = max(columns, key=lambda column: column.last - column.null)
            raise LimitError(
                f"--exact takes {tuning.most_exact_codes:,} categories and class boundaries at most, and this table "
                f"has more, many of them in {widest.feature.name}. "
                "Leave out --exact: the default is made for noisy data."
            )
    return columns


Gap = tuple[object, object, int]
"""Two neighbouring values with a cut between them, and how many values the column has."""


def _gaps(
    engine: Engine, table: Table, target: Target, features: Sequence[Feature], exact: bool, tuning: Tuning
) -> Iterator[tuple[Feature, list[Gap]]]:
    # One statement serves all the columns whose values can share a type without rounding.
    groups: dict[tuple[str, bool], list[Feature]] = defaultdict(list)
    for feature in features:
        if feature.kind != "category":
            sampled = not exact and target.rows > tuning.rows_to_place_cuts and feature.distinct > tuning.many_values
            groups[feature.type, sampled].append(feature)
    bins = min(tuning.most_bins, max(tuning.few_values, int(tuning.bins_per_root_of_rows * math.sqrt(target.rows))))
    for (_, sampled), group in groups.items():
        found: dict[int, list[Gap]] = defaultdict(list)
        for place, low, high, distinct in engine.fetch(
            "learning/histogram/gaps",
            table=table,
            target=target,
            features=group,
            has_classes=isinstance(target, Classes),
            hashed=[target.column, *(feature.name for feature in features)],
            sample_rows=tuning.rows_to_place_cuts if sampled else None,
            bins=bins,
            few=tuning.few_values,
            exact=exact,
            most=tuning.most_exact_codes + 1,
        ):
            found[place].append((low, high, distinct))
        yield from ((group[place], gaps) for place, gaps in found.items())


def _bins(index: int, feature: Feature, null: int, gaps: list[Gap], tuning: Tuning) -> CodedColumn:
    cuts = [cut for low, high, _ in gaps if (cut := bound_between(low, high, feature.family))]
    values = []
    if (
        feature.family == "integer"
        and gaps
        and gaps[0][2] <= tuning.few_values
        and feature.distinct <= tuning.many_values
    ):
        # A column with so few integers often holds codes. For those, `= 2` reads better than two bounds.
        values = [str(gaps[0][0]), *(str(high) for _, high, _ in gaps)]
    return CodedColumn(index, feature, null, tuning, cuts, values)


def _category_counts(
    engine: Engine, table: Table, weights: Weights, features: Sequence[Feature], most: int
) -> dict[Feature, dict[str, float]]:
    categories = [feature for feature in features if feature.kind == "category"]
    counts: dict[Feature, dict[str, float]] = defaultdict(dict)
    if categories:
        for place, value, count in engine.fetch(
            "learning/histogram/categories", table=table, features=categories, weights=weights, most=most + 1
        ):
            counts[categories[place]][value] = count
    return counts


def _categories(
    index: int, feature: Feature, null: int, counts: dict[str, float], exact: bool, tuning: Tuning
) -> CodedColumn:
    values = list(counts)
    if not exact and len(values) > tuning.few_categories:
        values = [
            value for value in values[: tuning.most_categories] if counts[value] >= tuning.least_rows_per_category
        ]
    return CodedColumn(index, feature, null, tuning, values=values, pooled=len(values) < len(counts))
