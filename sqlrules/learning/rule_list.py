"""A learnt list of rules, and the `decision_rules` table that stores it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Dialect, Sql, Table
from sqlrules.errors import InputError
from sqlrules.learning.conditions import Condition
from sqlrules.learning.scores import Confusion, scores_of

DECISION_RULES = "decision_rules"


@dataclass(frozen=True)
class DecisionRule:
    conditions: Sequence[Condition]
    prediction: Any
    class_counts: Mapping[Any, int]
    """The training rows that this rule decides, for every class."""
    probability: float
    """The share of the positive class among those rows; without one, that of the predicted class."""

    @property
    def covered(self) -> int:
        return sum(self.class_counts.values())

    @property
    def correct(self) -> int:
        return self.class_counts.get(self.prediction, 0)

    @property
    def confidence(self) -> float | None:
        return self.correct / self.covered if self.covered else None

    def sql(self, dialect: Dialect, columns: Mapping[str, Sql] = {}) -> Sql:
        return Sql(" and ".join(each.sql(dialect, columns.get(each.column)) for each in self.conditions) or "true")

    def text(self) -> str:
        return " and ".join(condition.text() for condition in self.conditions) or "otherwise"


@dataclass(frozen=True)
class RuleList:
    rules: Sequence[DecisionRule]
    """The first that fires decides. The last is the default rule, and has no conditions."""
    class_type: str
    contradictions: int = 0
    """After an exact fit, the rows that were outvoted by equal rows of another class."""

    @classmethod
    def read(cls, engine: Engine, table: Table) -> Self:
        stored = engine.fetch("learning/read_rules", rules=table)
        rules = [
            DecisionRule(
                [Condition.read(each) for each in conditions],
                prediction,
                {each["class"]: each["count"] for each in class_counts},
                probability,
            )
            for conditions, prediction, class_counts, probability, _ in stored
        ]
        if not rules or rules[-1].conditions:
            raise InputError(f"{DECISION_RULES} does not end in a default rule. Run learn again.")
        return cls(rules, stored[0][-1].upper())

    def on_source(self, recipe: TableRecipe) -> Self:
        """The list whose SQL suits the source itself, with its padding, NaN and other spellings."""
        rules = [replace(rule, conditions=[each.on_source(recipe) for each in rule.conditions]) for rule in self.rules]
        return replace(self, rules=rules)

    def store(self, engine: Engine) -> Table:
        """Make the `decision_rules` table."""
        return engine.create(
            DECISION_RULES,
            "learning/decision_rules",
            rules=self.rules,
            predicates=[str(rule.sql(engine.dialect)) for rule in self.rules],
            class_type=Sql(self.class_type.lower()),
        )

    def confusion(self, outcomes: Sequence[Mapping[Any, int]]) -> Confusion:
        """`outcomes` has, for each rule, the rows that it decides by their true class."""
        confusion: Confusion = Counter()
        for rule, classes in zip(self.rules, outcomes, strict=True):
            confusion.update({(truth, rule.prediction): count for truth, count in classes.items() if count})
        return confusion

    def scores(self, outcomes: Sequence[Mapping[Any, int]] | None = None) -> dict[str, Any]:
        """Without outcomes, on the rows that it was learnt from."""
        return scores_of(self.confusion(outcomes or [rule.class_counts for rule in self.rules]), self.commonest_class)

    @property
    def conditions(self) -> list[Condition]:
        return [condition for rule in self.rules for condition in rule.conditions]

    @property
    def rows(self) -> int:
        """How many rows it was learnt from."""
        return sum(rule.covered for rule in self.rules)

    @property
    def accuracy(self) -> float:
        """On the rows that it was learnt from."""
        return sum(rule.correct for rule in self.rules) / self.rows

    @property
    def class_counts(self) -> dict[Any, int]:
        return {label: sum(rule.class_counts[label] for rule in self.rules) for label in self.rules[-1].class_counts}

    @property
    def commonest_class(self) -> Any:
        counts = self.class_counts
        return max(counts, key=lambda each: counts[each])
