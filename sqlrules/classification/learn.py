"""The learn command."""

from collections.abc import Sequence
from dataclasses import replace

from sqlrules.classification.classes import Classes
from sqlrules.classification.fit import Method, learn_rules
from sqlrules.classification.options import LearnOptions
from sqlrules.classification.result import RuleListResult
from sqlrules.classification.rule_list import DECISION_RULES, RuleList
from sqlrules.classification.validation import on_own_rows, on_test_source
from sqlrules.data.features import Feature, choose_features, in_narrowest_types
from sqlrules.data.letter_case import merge_categories
from sqlrules.data.tables import Records, read_table
from sqlrules.engine.quoting import Table
from sqlrules.errors import InputError
from sqlrules.options import command
from sqlrules.results.run import Run
from sqlrules.sources.columns import match_column
from sqlrules.text import counted


@command(LearnOptions)
def learn(options: LearnOptions) -> RuleListResult:
    """Learn a short list of if-then rules that predict a column.

    The first rule that fires decides, and the last is a default. The list is pruned, so that it tolerates noise;
    --exact fits the rows without error instead. Ids and near-unique text are left out.

    Example:
        sqlrules learn customers.csv --target churned --folds 5
        sqlrules learn payments.parquet --target status --positive fraud --max-conditions 3
    """
    with Run("learn", options) as run:
        records = read_table(run, options, options.target, options.ignore, options.categorical)
        run.guess(**records.guesses)
        table, target = _labelled_rows(run, options, records), records.target
        columns = run.engine.columns(table)
        merge_categories(run, table, [target] if columns[target].is_text and not options.keep_case else [])
        classes = Classes.of(run.engine, table, target)
        classes.check_learnable(any(match_column(columns, name) == target for name in options.categorical))
        positive = None if options.positive is None else classes.label_of(options.positive)
        features = choose_features(
            run, table, options.ignore, options.categorical, [target, *records.target_inputs], records.recipe.cleanings
        )
        texts = [feature.name for feature in features if feature.type.is_text and not options.keep_case]
        recipe = replace(records.recipe_for(features), variants=merge_categories(run, table, texts))
        run.announce_guesses()

        run.stage("Learning rules")
        method = Method(
            options.search, options.exact, positive, options.max_rules, options.max_conditions, options.seed
        )
        rule_list = learn_rules(run, table, classes, features, method)
        _report_shortfall(run, rule_list, features, method)
        facts = {"target": target, "features": [feature.name for feature in features], "accuracy": rule_list.accuracy}
        if positive is not None:
            facts["positive"] = classes.values[positive]
        if options.test is not None:
            facts["test"] = on_test_source(run, options, rule_list, recipe)
        elif options.folds or options.holdout:
            facts["test"] = on_own_rows(run, options, table, classes, features, method)
        return run.finish(
            RuleListResult,
            {DECISION_RULES: rule_list.on_source(recipe).store(run.engine)},
            facts | recipe.as_facts(),
            rows=classes.rows,
            rules=len(rule_list.rules),
            conditions=len(rule_list.conditions),
        )


def _labelled_rows(run: Run, options: LearnOptions, records: Records) -> Table:
    """The rows that have a class, copied, since learning reads them several times."""
    target, types = records.target, run.engine.columns(records.table)
    if len(types) == 1:
        raise InputError(f"There is no column to learn {target} from: the source has no other.")
    table = run.engine.create(
        "labelled", "engine/rows", table=in_narrowest_types(run.engine, records.table, but=target)
    )
    if not table.rows:
        raise InputError("The source has no rows to learn from" + (" that meet --where." if options.where else "."))
    [(unlabelled,)] = run.engine.fetch(
        "classification/drop_unlabelled", table=table, target=target, family=types[target].family
    )
    if unlabelled == table.rows:
        raise InputError(f"--target: {target} is empty in every row, so there is nothing to learn.")
    if unlabelled:
        run.notice(f"Left out {counted(unlabelled, 'row')} without a value of {target}.")
    return Table(table.name, table.rows - unlabelled)


def _report_shortfall(run: Run, rule_list: RuleList, features: Sequence[Feature], method: Method) -> None:
    if rule_list.contradictions:
        run.notice(
            f"Contradictory rows: {rule_list.contradictions:,} cannot be told from rows of another class, "
            "and the rules give them the commonest class among their equals."
        )
    if not features:
        run.notice("There is no column to learn from: all but the target are left out, or never vary.")
    elif len(rule_list.rules) == 1:
        hint = " To rank rows by the chance of a rare class, name it in --positive." if method.positive is None else ""
        run.notice(f"No rule does clearly better than the default.{hint}")
