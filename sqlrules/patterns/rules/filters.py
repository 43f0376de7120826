"""Keeps the rules that are asked for, and adds the columns that are asked for."""

from math import log

from sqlrules.engine.quoting import Sql, Table
from sqlrules.patterns import limits
from sqlrules.patterns.coding.baskets import Gathered
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.constraints import ANTECEDENT, CONSEQUENT
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.itemsets.lattice import Lattice
from sqlrules.patterns.matching.matches import match
from sqlrules.patterns.ratios import Ratio
from sqlrules.patterns.rules.splits import longest_rule, split
from sqlrules.shares import Share, exact

_STEPS = "patterns/rules"


def find_rules(census: Census, gathered: Gathered, lattice: Lattice, goal: Goal) -> Table:
    """A view of the result table `rules`."""
    census.engine.stage("Finding rules")
    confidence = Ratio.of(goal.min_confidence, census.baskets)
    rules = _Rules(census, lattice, goal, confidence, split(census.engine, lattice, goal, confidence))
    if goal.non_redundant:
        rules.keep_non_redundant()
    if goal.significant is not None:
        rules.keep_significant(goal.significant)
    if goal.per_item:
        rules.keep_best_per_item(goal.per_item)
    if goal.has_values:
        rules.add_values(gathered)
    return census.engine.view(
        "rules",
        "patterns/tables/rules",
        rules=rules.described("described_rules"),
        segmented=census.segmented,
        extras=rules.extras,
    )


def log_significance_level(alpha: Share, size: int, max_consequent: int) -> float:
    """The logarithm of the risk that one itemset of this size may take, times the itemsets of its size.

    Each size has half the risk of the one before, and shares it among all its possible rules.
    """
    return log(exact(alpha)) - (size - 1) * log(2) - log(limits.splits(size, max_consequent))


class _Rules:
    """Rules are three numbers each until the end: the keys of their sides, and their count."""

    def __init__(self, census: Census, lattice: Lattice, goal: Goal, confidence: Ratio, parts: list[Table]) -> None:
        self.engine, self.census, self.lattice, self.goal = census.engine, census, lattice, goal
        self.confidence, self.parts = confidence, parts
        self.extras: list[Sql] = []
        """The columns that have been added to those three."""
        self.longest_consequent = len(self.parts)

    def described(self, name: str) -> Table:
        """A view of the rules as they are now, with the counts and items of both sides."""
        return self.engine.view(
            name,
            f"{_STEPS}/described",
            rules=self.parts,
            itemsets=self.lattice.itemsets,
            longest_consequent=self.longest_consequent,
            segmented=self.census.segmented,
            confidence=self.confidence,
            min_lift=self._lift(self.goal.min_lift),
            max_lift=self._lift(self.goal.max_lift),
            antecedent_bit=self.lattice.required & ANTECEDENT,
            consequent_bit=self.lattice.required & CONSEQUENT,
        )

    def keep_non_redundant(self) -> None:
        """Try ever smaller subsets of each antecedent, for as long as none has done as well as the rule."""
        engine, lattice = self.engine, {"itemsets": self.lattice.itemsets, "salt": self.goal.salt}
        rules = trials = engine.create(
            "open_rules", f"{_STEPS}/better_than_chance", rules=self.described("rules_to_simplify")
        )
        dropped = 0
        while trials.rows:
            dropped += 1
            with engine.job(f"without_{dropped}"):
                simpler = engine.view("simpler_rules", f"{_STEPS}/simpler", trials=trials, **lattice)
                beaten = engine.create("beaten_rules", f"{_STEPS}/beaten", simpler=simpler)
                rules = engine.create("open_rules", f"{_STEPS}/unbeaten", rules=rules, beaten=beaten)
                # Most trials end here, so working the others out again is cheaper than storing them all.
                trials = engine.view("open_trials", f"{_STEPS}/unbeaten", rules=trials, beaten=beaten)
                trials = engine.create("trials", f"{_STEPS}/simpler", trials=trials, **lattice)
        self.parts = [engine.view("non_redundant_rules", f"{_STEPS}/keys", rules=rules)]

    def keep_significant(self, alpha: Share) -> None:
        levels = [
            (size, log_significance_level(alpha, size, max(self.goal.max_consequent, 1)))
            for size in range(2, longest_rule(self.lattice, self.goal) + 1)
        ]
        self._replace("significant", segments=self.lattice.segments, log_levels=levels)
        self.extras.append(Sql("p_value"))

    def keep_best_per_item(self, most: int) -> None:
        self._replace("per_item", most=most)
        if self.goal.max_written_rules and self.parts[0].rows > self.goal.max_written_rules:
            raise limits.too_many_rules(self.lattice.sizes, self.goal, self.lattice.min_count)

    def add_values(self, gathered: Gathered) -> None:
        engine, census, items = self.engine, self.census, self.lattice.items
        members = engine.create(
            "rule_members",
            f"{_STEPS}/members",
            rules=self.described("rules_to_match"),
            itemsets=self.lattice.itemsets,
            items=items,
        )
        line_values = engine.view(
            "line_values",
            f"{_STEPS}/line_values",
            lines=census.lines,
            spellings=census.spellings,
            items=items,
            members=members,
            segmented=census.segmented,
        )
        matches = match(gathered, members, per_basket=True)
        engine.stage("Adding up values")
        item_values = engine.create(
            "item_values", f"{_STEPS}/item_values", matches=matches, members=members, line_values=line_values
        )
        self._replace("valued", item_values=item_values)
        self.extras += [Sql("antecedent_value"), Sql("consequent_value")]

    def _lift(self, bound: Share | None) -> Ratio | None:
        return None if bound is None else Ratio.of(bound, self.census.baskets**2)

    def _replace(self, step: str, **values: object) -> None:
        self.parts = [
            self.engine.create(
                f"{step}_rules",
                f"{_STEPS}/{step}",
                rules=self.described(f"rules_before_{step}"),
                extras=self.extras,
                **values,
            )
        ]
