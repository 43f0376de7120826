"""The command `export`, which writes stored decision rules as SQL."""

import re
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from sqlrules import options
from sqlrules.commands.shared.options import OUTPUT, EngineOptions, StoredOptions
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import open_stored
from sqlrules.data.cleaning import NAN
from sqlrules.data.recipe import TableRecipe
from sqlrules.display import Printed
from sqlrules.engine.quoting import DIALECTS, Sql
from sqlrules.engine.templates import render
from sqlrules.errors import OptionError
from sqlrules.learning.rule_list import DECISION_RULES, RuleList
from sqlrules.options import command

DialectName = Literal["duckdb", "spark", "postgres"]


@dataclass
class ExportOptions(StoredOptions):
    _: KW_ONLY
    dialect: DialectName = options.choice("The SQL to write.", OUTPUT, DialectName, default="duckdb")
    dbt: str | None = options.text("Write a whole dbt model, which predicts for the rows of this one.", OUTPUT, "MODEL")

    def check(self) -> None:
        super().check()
        if self.dbt is not None and not re.fullmatch(r"[\w.-]+", self.dbt):
            raise OptionError(f"--dbt takes the name of the model to read, such as stg_customers, not {self.dbt!r}.")


@command(ExportOptions)
def export(options: ExportOptions) -> Printed:
    """Print saved decision rules as SQL, or as a dbt model.

    The CASE expression gives the same prediction as predict, for every row. The dbt model adds all of predict's
    columns to those of the model that it reads.

    Example:
        sqlrules export customers_model.duckdb --dialect postgres
        sqlrules export customers_model.duckdb --dbt stg_customers > models/churn.sql

    In Python:
        >>> model = sqlrules.learn("customers.csv", target="churned")
        >>> case = sqlrules.export(model, dialect="postgres")
        >>> query = f"select {case} as prediction from customers"
    """
    with Run("export", EngineOptions()) as run:
        stored = open_stored(run, options.results, options.schema, table=DECISION_RULES)
        recipe = TableRecipe.of(stored.run)
        # Training may have met no NaN in a column that can hold one.
        cleanings = {**dict.fromkeys(recipe.floating, NAN), **recipe.cleanings}
        rules = (
            RuleList.read(run.engine, stored.tables[DECISION_RULES])
            .on_source(replace(recipe, cleanings=cleanings))
            .rules
        )
    dialect = DIALECTS[options.dialect]
    predicates = [rule.sql(dialect) for rule in rules[:-1]]
    if options.dbt is None:
        return Printed(render(dialect, "learning/case", rules=rules, predicates=predicates))
    model = render(dialect, "learning/predictions", table=Sql("\0"), columns=None, rules=rules, predicates=predicates)
    # dbt renders the file as Jinja, which would obey a brace in a name or value, and turn \r into \n.
    model = Sql(re.sub(r"[{\r]", lambda match: f"{{{{ {match[0]!r} }}}}", model))
    return Printed(model.replace("\0", f"{{{{ ref('{options.dbt}') }}}}"))
