"""What `score` and `recommend` share: each finds stored rules' items in new baskets, and makes one table."""

from sqlrules.association.baskets import CodedSource
from sqlrules.association.highlights import LABEL_TABLES
from sqlrules.data.counterparts import counterparts
from sqlrules.engine.quoting import Table
from sqlrules.results.run import RowsOf, Run, SomeResult
from sqlrules.results.stored import Stored


def code_items(coded: CodedSource, stored: Stored, segments: Table | None = None) -> Table:
    """The stored items' codes. With `segments`, the counterparts of the stored ones, each has its stored segment."""
    engine, census = coded.run.engine, coded.census
    return engine.create(
        "item_codes",
        "association/matching/item_codes",
        codes=coded.codes,
        items=counterparts(
            engine, stored.tables["items"], census.spellings, "item", any_case=not census.source.recipe.keep_case
        ),
        segments=segments,
        new_segments=census.segments,
    )


def code_members(coded: CodedSource, item_codes: Table, sides: Table, is_local: bool = False) -> Table:
    """`members` for itemsets given as lists of names: (side, items), with `segment` if each is local to one.

    An itemset's number is `side * (segments.rows + 1) + segment_id`.
    """
    return coded.run.engine.create(
        "members",
        "association/matching/members",
        sides=sides,
        item_codes=item_codes,
        segments=coded.census.segments,
        is_local=is_local,
    )


def finish(run: Run, kind: type[SomeResult], stored: Stored, name: str, table: Table, **counts: int) -> SomeResult:
    tables = {name: table}
    is_labelled = stored.run["facts"]["is_labelled"]
    if is_labelled:
        labels = run.engine.view("rule_labels", "association/tables/labels", items=stored.tables["items"])
        tables[LABEL_TABLES[run.command]] = labels
    facts = {"rules_run_id": stored.run["run_id"], "is_labelled": is_labelled}
    return run.finish(kind, tables, facts, {}, **counts, **{name: RowsOf(name)})
