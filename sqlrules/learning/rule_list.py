"""A learnt list of rules, and the `decision_rules` table that stores it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from sqlrules.data.recipe import TableRecipe
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Sql, Table
from sqlrules.errors import InputError
from sqlrules.learning.conditions import Condition, Conjunction
from sqlrules.learning.histogram.classes import match_class
from sqlrules.learning.scores import Group, class_scores, tidy
from sqlrules.learning.weights import count_type

DECISION_RULES = "decision_rules"


@dataclass(frozen=True)
class DecisionRule(Conjunction):
    prediction: Any
    class_counts: Mapping[Any, float]
    """The training rows that this rule decides, for every class."""
    probability: float
    """The chance of the positive class; without one, that of the predicted class."""

    @property
    def covered(self) -> float:
        return tidy(sum(self.class_counts.values()))

    @property
    def correct(self) -> float:
        return self.class_counts.get(self.prediction, 0)

    @property
    def confidence(self) -> float | None:
        return self.correct / self.covered if self.covered else None


@dataclass(frozen=True)
class RuleList:
    table_name: ClassVar[str] = DECISION_RULES

    rules: Sequence[DecisionRule]
    """The first that fires decides. The last is the default rule, and has no conditions."""
    class_type: str
    positive: Any = None
    contradictions: int = 0
    """After an exact fit, the rows that were outvoted by equal rows of another class."""

    @classmethod
    def read(cls, engine: Engine, table: Table, positive: Any = None) -> Self:
        stored = engine.fetch("learning/lists/read_rules", rules=table)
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
        known = list(rules[-1].class_counts)
        label = None if positive is None else match_class(known, str(positive))
        return cls(rules, stored[0][-1].upper(), None if label is None else known[label])

    def as_facts(self) -> dict[str, Any]:
        """What `read` needs beside the table."""
        return {} if self.positive is None else {"positive": self.positive}

    def on_source(self, recipe: TableRecipe) -> Self:
        """The list whose SQL suits the source itself, with its padding, NaN and other spellings."""
        return replace(self, rules=[rule.on_source(recipe) for rule in self.rules])

    def store(self, engine: Engine) -> Table:
        """Make the `decision_rules` table."""
        return engine.create(
            DECISION_RULES,
            "learning/lists/decision_rules",
            rules=self.rules,
            predicates=[str(rule.sql(engine.dialect)) for rule in self.rules],
            class_type=Sql(self.class_type.lower()),
            count_type=count_type(self.rows),
        )

    def answers(self, name: str) -> list[Any]:
        """Each rule's prediction, confidence or probability."""
        return [getattr(rule, name) for rule in self.rules]

    def chances(self, value: Any) -> list[float]:
        """The chance of a class under each rule. Other classes share what the positive one leaves."""
        overall, chances = self.class_counts, []
        for rule in self.rules:
            counts = {each: count for each, count in rule.class_counts.items() if each != self.positive}
            if not any(counts.values()):
                counts = {each: overall[each] for each in counts}
            left = 1 if self.positive is None else 1 - rule.probability
            chances.append(left * counts[value] / (sum(counts.values()) or 1) if value in counts else rule.probability)
        return chances

    def groups(self, outcomes: Sequence[Mapping[Any, float]]) -> list[Group]:
        """`outcomes` has, for each rule, the rows that it decides by their true class."""
        ranked = self.ranked_class
        chances = [0.0] * len(self.rules) if ranked is None else self.chances(ranked)
        return list(map(Group, self.answers("prediction"), chances, outcomes, strict=True))

    def scores(self) -> dict[str, Any]:
        """On the rows that it was learnt from."""
        return class_scores(self.groups(self.answers("class_counts")), self.commonest_class, self.ranked_class)

    @property
    def ranked_class(self) -> Any:
        """The class by whose chance rows are ranked: the positive one, or else the second of two, which is rarer."""
        known = list(self.rules[-1].class_counts)
        return known[1] if self.positive is None and len(known) == 2 else self.positive

    @property
    def conditions(self) -> list[Condition]:
        return [condition for rule in self.rules for condition in rule.conditions]

    @property
    def rows(self) -> float:
        """How many rows it was learnt from."""
        return tidy(sum(rule.covered for rule in self.rules))

    @property
    def accuracy(self) -> float:
        """On the rows that it was learnt from."""
        return sum(rule.correct for rule in self.rules) / self.rows

    @property
    def class_counts(self) -> dict[Any, float]:
        return {label: sum(rule.class_counts[label] for rule in self.rules) for label in self.rules[-1].class_counts}

    @property
    def commonest_class(self) -> Any:
        counts = self.class_counts
        return max(counts, key=lambda each: counts[each])
