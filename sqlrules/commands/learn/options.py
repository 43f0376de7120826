"""The options of `learn`."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlrules import options
from sqlrules.commands.shared.options import COLUMNS, RunOptions
from sqlrules.commands.shared.training import TargetOptions
from sqlrules.errors import OptionError
from sqlrules.learning.rule_list import DECISION_RULES
from sqlrules.shares import Share, exact

RULES, TESTING = "Rules", "Testing"
SearchName = Literal["specialize", "star", "generalize", "tree"]


@dataclass(kw_only=True)
class LearnOptions(RunOptions, TargetOptions):
    default_suffix, main_table = "model", DECISION_RULES

    positive: Any = options.text("Rank rows by the chance of this class, in tiers of risk.", COLUMNS, "CLASS")
    scorecard: bool = options.flag("Learn rules that each add points, in place of a list.", RULES)
    rules: Any = options.text("Take the rules' conditions from this text file, and count them afresh.", RULES, "FILE")
    search: SearchName = options.choice(
        "How each rule of a plain list is found.", RULES, SearchName, default="specialize"
    )
    exact: bool = options.flag("Fit the rows without error, and prune nothing. For data without noise.", RULES)
    max_rules: int | None = options.integer("The most rules to keep, beside the default or the base.", RULES)
    max_conditions: int | None = options.integer("The most conditions in one rule.", RULES)
    min_rows: int | None = options.integer("The fewest training rows for a rule.", RULES)
    min_precision: Share | None = options.number(
        "How often each rule of a list must be right in training, such as 0.9.", RULES, metavar="P"
    )
    test: Any = options.text("Measure the rules on this other source.", TESTING, "SOURCE")
    holdout: Share | None = options.number(
        "Measure on this share of the rows, such as 0.2, with rules learnt from the rest.", TESTING, metavar="SHARE"
    )
    folds: int | None = options.integer("Measure by cross-validation in this many folds.", TESTING, least=2, most=1000)
    seed: int = options.integer("Draws other holdouts, folds and seed rows.", TESTING, default=0, least=0)

    def check(self) -> None:
        super().check()
        limits = self.max_rules or self.max_conditions or self.min_rows
        if self.rules is not None and (limits or self.for_lists_only):
            raise OptionError(
                "--rules takes the rules as they are, so it goes with no --search, --exact or limit on rules."
            )
        if self.exact and (self.max_rules or self.max_conditions):
            raise OptionError(
                "--exact takes as many rules and conditions as it needs: "
                "drop it, or drop --max-rules and --max-conditions."
            )
        if self.exact and (self.min_rows or self.min_precision):
            raise OptionError(
                "--exact covers every row without error: drop it, or drop --min-rows and --min-precision."
            )
        if self.min_precision is not None and exact(self.min_precision) > 1:
            raise OptionError(f"--min-precision must be between 0 and 1, such as 0.9 or 90%, not {self.min_precision}.")
        if self.scorecard and (option := self.for_lists_only):
            raise OptionError(f"{option} is for a list of rules, and --scorecard makes none. Drop one of them.")
        if sum(given is not None for given in (self.test, self.holdout, self.folds)) > 1:
            raise OptionError("Give only one of --test, --holdout and --folds.")
        if self.holdout is not None and not 0 < exact(self.holdout) < 1:
            raise OptionError(f"--holdout must be between 0 and 1, such as 0.2 or 20%, not {self.holdout}.")

    @property
    def for_lists_only(self) -> str | None:
        """The first option given that a scorecard has no use for."""
        given = {"--exact": self.exact, "--min-precision": self.min_precision, "--search": self.search != "specialize"}
        return next((option for option in given if given[option]), None)
