"""Splits each itemset of the lattice in two, in every way that can make a confident rule."""

from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns import limits
from sqlrules.patterns.goal import Goal
from sqlrules.patterns.itemsets.lattice import Lattice
from sqlrules.patterns.ratios import Ratio

_STEPS = "patterns/rules"


def longest_rule(lattice: Lattice, goal: Goal) -> int:
    return max(min(len(lattice.sizes), goal.max_size), 2)


def split(engine: Engine, lattice: Lattice, goal: Goal, confidence: Ratio) -> list[Table]:
    """The splits with 1, 2, ... items in the consequent. The last may be left as a view, and not yet filtered."""

    def refuse_above_limit(rules: int) -> None:
        if rules > goal.max_rules:
            raise limits.too_many_rules(lattice.sizes, goal, lattice.min_count)

    sizes = {"min_size": goal.min_rule_size, "max_size": goal.size_limit}
    common = {"itemsets": lattice.itemsets, "required": lattice.required, "salt": goal.salt, **sizes}
    may_explode = limits.most_rules(lattice.sizes, goal) > goal.max_rules
    if may_explode:
        assured = engine.fetch(f"{_STEPS}/assured", items=lattice.items, confidence=confidence, **common)
        refuse_above_limit(sum(count * limits.splits(size, goal.max_consequent, kept=1) for size, count in assured))
    parts: list[Table] = []
    last = max(min(goal.max_consequent, longest_rule(lattice, goal) - 1), 1)
    for size in range(1, last + 1):
        splits = engine.view(f"splits_{size}", f"{_STEPS}/splits", rules=parts[-1] if parts else None, **common)
        if size == last and not may_explode:
            return [*parts, splits]
        found = sum(part.rows for part in parts)
        confident = engine.create(
            f"confident_{size}",
            f"{_STEPS}/confident",
            splits=splits,
            itemsets=lattice.itemsets,
            confidence=confidence,
            limit=goal.max_rules - found + 1 if may_explode else None,
        )
        refuse_above_limit(found + confident.rows)
        parts.append(confident)
        if not confident.rows:
            break
    return parts
