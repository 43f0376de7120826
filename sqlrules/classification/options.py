"""The options of learn, predict, evaluate and export."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from sqlrules import options
from sqlrules.errors import OptionError
from sqlrules.results.options import OUTPUT, EngineOptions, RunOptions, StoredOptions
from sqlrules.sources.options import SourceOptions

COLUMNS, RULES, TESTING = "Columns", "Rules", "Testing"


@dataclass(kw_only=True)
class LearnOptions(RunOptions, SourceOptions):
    default_suffix = "model"

    target: str = options.text("The column to predict, or an expression.", COLUMNS, "COL|EXPR", required=True)
    positive: Any = options.text("Learn rules for this class alone, the most precise first.", COLUMNS, "CLASS")
    ignore: Sequence[str] = options.repeated("A column that rules must not use.", COLUMNS, "COL")
    categorical: Sequence[str] = options.repeated(
        "A column whose values are names, whatever they look like.", COLUMNS, "COL"
    )
    keep_case: bool = options.flag("Keep classes and categories apart that differ in letter case alone.", COLUMNS)
    search: str = options.choice(
        "How each rule is found.", RULES, ("specialize", "star", "generalize", "tree"), default="specialize"
    )
    exact: bool = options.flag("Fit the rows without error, and prune nothing. For data without noise.", RULES)
    max_rules: int | None = options.integer("The most rules to keep, beside the default rule.", RULES)
    max_conditions: int | None = options.integer("The most conditions in one rule.", RULES)
    test: Any = options.text("Measure the rules on this other source.", TESTING, "SOURCE")
    holdout: options.Share | None = options.number(
        "Measure on this share of the rows, such as 0.2, with rules learnt from the rest.", TESTING, metavar="SHARE"
    )
    folds: int | None = options.integer("Measure by cross-validation in this many folds.", TESTING, least=2, most=1000)
    seed: int = options.integer("Draws other holdouts, folds and seed rows.", TESTING, default=0, least=0)

    def check(self) -> None:
        super().check()
        if self.exact and (self.max_rules or self.max_conditions):
            raise OptionError(
                "--exact takes as many rules and conditions as it needs: drop it, or drop the --max- limits."
            )
        if sum(given is not None for given in (self.test, self.holdout, self.folds)) > 1:
            raise OptionError("Give only one of --test, --holdout and --folds.")
        if self.holdout is not None and not 0 < options.exact(self.holdout) < 1:
            raise OptionError(f"--holdout must be between 0 and 1, such as 0.2 or 20%, not {self.holdout}.")


@dataclass(kw_only=True)
class PredictOptions(RunOptions, SourceOptions, StoredOptions):
    default_suffix = "predictions"


@dataclass(kw_only=True)
class EvaluateOptions(EngineOptions, SourceOptions, StoredOptions):
    target: str | None = options.text(
        "The column of true classes. Default: the one that was learnt.", COLUMNS, "COL|EXPR"
    )


@dataclass
class ExportOptions(StoredOptions):
    _: KW_ONLY
    dialect: str = options.choice("The SQL to write.", OUTPUT, ("duckdb", "spark", "postgres"), default="duckdb")
    dbt: str | None = options.text("Write a whole dbt model, which predicts for the rows of this one.", OUTPUT, "MODEL")

    def check(self) -> None:
        super().check()
        if self.dbt is not None and not re.fullmatch(r"[\w.-]+", self.dbt):
            raise OptionError(f"--dbt takes the name of the model to read, such as stg_customers, not {self.dbt!r}.")
