"""Reads the table that stored decision rules are to be applied to."""

import re

from sqlrules.commands.shared.run import Run
from sqlrules.data.recipe import TableRecipe
from sqlrules.data.tables import Records, read_table_as_before
from sqlrules.learning.rule_list import RuleList
from sqlrules.sources.options import SourceOptions


def read_as_in_training(
    run: Run, options: SourceOptions, rule_list: RuleList, recipe: TableRecipe, target: str | None = None
) -> Records:
    used = {condition.column: condition.type for condition in rule_list.conditions}
    if target:
        are_dates = all(re.match(r"\d{4}-\d\d-\d\d( [\d:.]+)?$", str(each)) for each in rule_list.class_counts)
        used[target] = "text" if rule_list.class_type == "VARCHAR" and not are_dates else "class"
    return read_table_as_before(run, options, recipe, used, target)
