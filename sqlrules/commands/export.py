"""The command `export`, which writes a stored model as SQL."""

import re
from dataclasses import KW_ONLY, dataclass, replace
from typing import Literal

from sqlrules import options
from sqlrules.clustering.nearest import Centres
from sqlrules.commands.shared.options import OUTPUT, EngineOptions, StoredOptions
from sqlrules.commands.shared.run import Run
from sqlrules.commands.shared.stored import open_stored
from sqlrules.data.cleaning import NAN
from sqlrules.data.recipe import TableRecipe
from sqlrules.display import Printed
from sqlrules.engine.quoting import DIALECTS, Sql
from sqlrules.engine.templates import render
from sqlrules.errors import OptionError
from sqlrules.learning.model import MODEL_TABLES, expression, predictions_query, read_model
from sqlrules.options import command
from sqlrules.reporting.rules_text import rules_text

DialectName = Literal["duckdb", "spark", "postgres"]
FormatName = Literal["sql", "rules"]
OutputName = Literal["prediction", "probability", "rule"]


@dataclass
class ExportOptions(StoredOptions):
    _: KW_ONLY
    format: FormatName = options.choice(
        "SQL, or text to edit and give to learn --rules.", OUTPUT, FormatName, default="sql"
    )
    dialect: DialectName = options.choice("The SQL to write.", OUTPUT, DialectName, default="duckdb")
    output: OutputName = options.choice("What the expression gives.", OUTPUT, OutputName, default="prediction")
    dbt: str | None = options.text("Write a whole dbt model, which predicts for the rows of this one.", OUTPUT, "MODEL")

    def check(self) -> None:
        super().check()
        if self.format == "rules" and (self.dbt or self.dialect != "duckdb" or self.output != "prediction"):
            raise OptionError("--format rules writes no SQL, so it takes no --dialect, --output or --dbt.")
        if self.dbt is not None and self.output != "prediction":
            raise OptionError("--dbt writes all of predict's columns, so it takes no --output.")
        if self.dbt is not None and not re.fullmatch(r"[\w.-]+", self.dbt):
            raise OptionError(f"--dbt takes the name of the model to read, such as stg_customers, not {self.dbt!r}.")


@command(ExportOptions)
def export(options: ExportOptions) -> Printed:
    """Print a saved list of rules, or a scorecard, as SQL, a dbt model or text to edit.

    The expression gives the same answer as predict, for every row. The dbt model adds all of predict's
    columns to those of the model that it reads. For a clustering, both give the nearest centre.

    Example:
        sqlrules export customers_model.duckdb --dialect postgres
        sqlrules export customers_model.duckdb --dbt stg_customers > models/churn.sql
        sqlrules export customers_model.duckdb --format rules > churn.txt

    In Python:
        >>> model = sqlrules.learn("customers.csv", target="churned")
        >>> case = sqlrules.export(model, dialect="postgres")
        >>> query = f"select {case} as prediction from customers"
    """
    with Run("export", EngineOptions()) as run:
        stored = open_stored(run, options.results, options.schema, table=MODEL_TABLES)
        model = read_model(run.engine, stored.tables, stored.run["facts"])
        recipe = TableRecipe.of(stored.run)
        if options.format == "rules":
            return Printed(rules_text(model, recipe.target, stored.run["facts"].get("weight")))
        # Training may have met no NaN in a column that can hold one.
        cleanings = {**dict.fromkeys(recipe.floating, NAN), **recipe.cleanings}
        model = model.on_source(replace(recipe, cleanings=cleanings))
        centres = Centres.among(run.engine, stored.tables)
        centres = centres and centres.on_source(replace(recipe, cleanings=cleanings))
    dialect = DIALECTS[options.dialect]
    predicates = [rule.sql(dialect) for rule in model.rules[:-1]]
    if options.dbt is None and centres and options.output == "prediction":
        return Printed(centres.cluster(dialect))
    if options.dbt is None:
        return Printed(expression(dialect, model, predicates, options.output))
    template, values = centres.predictions_query(dialect) if centres else predictions_query(model)
    query = render(dialect, template, table=Sql("\0"), columns=None, predicates=predicates, **values)
    # dbt renders the file as Jinja, which would obey a brace in a name or value, and turn \r into \n.
    query = Sql(re.sub(r"[{\r]", lambda match: f"{{{{ {match[0]!r} }}}}", query))
    return Printed(query.replace("\0", f"{{{{ ref('{options.dbt}') }}}}"))
