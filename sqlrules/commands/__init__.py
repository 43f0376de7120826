"""The commands. Each is a function of the same name in a module of the same name, with its options and its result."""

from importlib import import_module
from typing import Any

COMMANDS = {
    "mine": "Find what is bought together: frequent itemsets and association rules.",
    "offers": "Rank, for every item, what is frequently bought together with it.",
    "sequences": "Find what comes next: what customers buy later, and which paths visitors take.",
    "compare": "Find what changed between periods, stores or countries.",
    "substitutes": "Find the pairs of items that avoid each other.",
    "score": "Recount saved association rules on other baskets.",
    "recommend": "Suggest items for baskets, from saved association rules or offers.",
    "learn": "Learn a short list of if-then rules that predict a column.",
    "predict": "Apply saved decision rules to a table.",
    "evaluate": "Measure how often saved rules, offers or scorecards are right.",
    "export": "Print saved decision rules as SQL, or as a dbt model.",
    "explain": "Find the groups of rows whose target is unusual, or that account for its change.",
    "cluster": "Group similar rows, and describe each group in rules.",
    "show": "List the rules of a saved result.",
    "report": "Write a saved result as one HTML page.",
}
"""The registry. It has each command's line for the overview, so that printing that imports none of them.

Type checkers cannot read it, so `sqlrules/__init__.py` has an import of each command for them.
"""


def find_command(name: str) -> Any:
    return getattr(import_module(f"sqlrules.commands.{name}"), name)
