"""A learnt scorecard, and the `scorecard` table that stores it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, ClassVar, Self

from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.learning.conditions import Condition, Conjunction
from sqlrules.learning.weights import count_type

SCORECARD = "scorecard"
# Every engine can add up decimals of this size without rounding.
_MOST_DECIMALS, _MOST_DIGITS = 6, 15


@dataclass(frozen=True)
class ScoredRule(Conjunction):
    points: float
    covered: float
    """The training rows on which it fires."""

    @property
    def literal(self) -> Decimal | float:
        """The points for SQL. As decimals, 0.1 and 0.2 add up to 0.3."""
        is_plain = round(self.points, _MOST_DECIMALS) == self.points and abs(self.points) < 10**_MOST_DIGITS
        return Decimal(repr(self.points)) if is_plain else self.points

    def text(self) -> str:
        return super().text() if self.conditions else "every row"


@dataclass(frozen=True)
class Scorecard:
    """A row gets the points of every rule that fires. They add up to the amount, or to a class's log-odds."""

    table_name: ClassVar[str] = SCORECARD

    rules: Sequence[ScoredRule]
    """The weightiest first. The last is the base, and has no conditions."""
    class_type: str = ""
    class_counts: Mapping[Any, float] = field(default_factory=dict)
    """The training rows by class. An amount has none."""
    positive: Any = None

    @classmethod
    def read(cls, engine: Engine, table: Table, facts: Mapping[str, Any]) -> Self:
        rules = [
            ScoredRule([Condition.read(each) for each in conditions], points, covered)
            for conditions, points, covered in engine.fetch("learning/scorecards/read", rules=table)
        ]
        if not rules or rules[-1].conditions or any(rule.points is None for rule in rules):
            raise InputError(f"{SCORECARD} must have points in every row, and end in the base. Run learn again.")
        if "classes" not in facts:
            return cls(rules)

        def typed(value: Any) -> Any:
            """JSON has a decimal as text."""
            return Decimal(value) if facts["class_type"].startswith("DECIMAL") else value

        counts = {typed(each["class"]): each["count"] for each in facts["classes"]}
        return cls(rules, facts["class_type"], counts, typed(facts["positive"]))

    def as_facts(self) -> dict[str, Any]:
        """What `read` needs beside the table."""
        classes = [{"class": value, "count": count} for value, count in self.class_counts.items()]
        return {} if self.is_amount else {"classes": classes, "class_type": self.class_type, "positive": self.positive}

    def on_source(self, recipe: TableRecipe) -> Self:
        """The scorecard whose SQL suits the source itself, with its padding, NaN and other spellings."""
        return replace(self, rules=[rule.on_source(recipe) for rule in self.rules])

    def store(self, engine: Engine) -> Table:
        predicates = [str(rule.sql(engine.dialect)) for rule in self.rules]
        return engine.create(
            SCORECARD,
            "learning/scorecards/scorecard",
            rules=self.rules,
            predicates=predicates,
            count_type=count_type(self.rows),
        )

    @property
    def is_amount(self) -> bool:
        return not self.class_counts

    @property
    def conditions(self) -> list[Condition]:
        return [condition for rule in self.rules for condition in rule.conditions]

    @property
    def rows(self) -> float:
        """How many rows it was learnt from."""
        return self.rules[-1].covered

    @property
    def negative(self) -> Any:
        """What it predicts where the positive class is less likely than not: the commonest of the others."""
        return max((each for each in self.class_counts if each != self.positive), key=self.class_counts.__getitem__)

    def share_of_rest(self, value: Any) -> float:
        """A class's share of the training rows that are not positive."""
        rest = sum(count for each, count in self.class_counts.items() if each != self.positive)
        return self.class_counts[value] / (rest or 1)

    def verdict(self, points: float) -> tuple[Any, float]:
        """The class that so many points predict, and the chance of the positive one."""
        return self.positive if points > 0 else self.negative, (1 + math.tanh(points / 2)) / 2
