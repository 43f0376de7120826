"""Mines sequences: from their census to the tables of patterns and rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sqlrules.data.spans import MICROSECONDS_A_DAY
from sqlrules.engine.base import Engine
from sqlrules.engine.quoting import Table
from sqlrules.patterns import automatic
from sqlrules.patterns.coding.census import Census
from sqlrules.patterns.constraints import Constraints
from sqlrules.patterns.itemsets.start import starting_at
from sqlrules.patterns.limits import TooManyError
from sqlrules.patterns.mining import Mined
from sqlrules.patterns.ratios import Ratio
from sqlrules.patterns.sequences.batches import batches_of, code_lines
from sqlrules.patterns.sequences.ends import AllEnds, Ends, FirstEnds
from sqlrules.patterns.sequences.goal import SequenceGoal
from sqlrules.patterns.sequences.search import Search
from sqlrules.patterns.tuning import Tuning

_STEPS = "patterns/sequences"


def mine_sequences(
    census: Census, goal: SequenceGoal, constraints: Constraints = Constraints(), tuning: Tuning = Tuning()
) -> Mined:
    """Gives the result tables as views. A run with no threshold doubles its minimum count until the result fits."""
    if not goal.is_automatic:
        return _mined(census, goal, constraints, tuning)
    [segments] = census.engine.fetch_one("patterns/coding/large_segments", segments=census.segments)
    goal = automatic.first_goal(goal, census.baskets, segments)
    while True:
        try:
            mined = _mined(replace(census, segments=starting_at(census, goal.min_count)), goal, constraints, tuning)
        except TooManyError as problem:
            goal = replace(goal, min_count=2 * max(goal.min_count, problem.min_count))
        else:
            return mined._replace(chosen={"top": goal.top or 0, "min_count": goal.min_count, **mined.chosen})


def _mined(census: Census, goal: SequenceGoal, constraints: Constraints, tuning: Tuning) -> Mined:
    engine, required, kind = census.engine, constraints.required, census.time_type
    codes = engine.create("named_codes", f"{_STEPS}/levels/codes", codes=census.code_items(constraints.items))
    lines = code_lines(census, codes)

    def ends_in(batch: Table, codes: Table, is_timed: bool = False) -> Ends:
        if goal.needs_all_ends:
            return AllEnds(engine, lines, batch, codes, goal)
        return FirstEnds(engine, lines, batch, codes, tuning, is_timed)

    with engine.joins_as_written():
        batches = [
            ends_in(batch, codes) for batch in batches_of(census, lines.table, tuning, codes if required else None)
        ]
        if not goal.has_rules:
            engine.release(lines.table)
        search = Search(engine, batches, codes, census.segments, goal, tuning, required)
        try:
            search.run()
        except TooManyError:
            engine.release(lines.table, *search.levels)
            raise
        finally:
            for batch in batches:
                batch.release()
        patterns = _named(census, codes, search.levels, goal.has_rules)
        shared = {
            "patterns": patterns,
            "segments": search.segments,
            "segmented": census.segmented,
            "required": required,
        }
        tables = {"sequences": engine.view("sequences_table", "patterns/tables/sequences", **shared)}
        if goal.has_rules:
            frequent = engine.create(
                "frequent_codes", f"{_STEPS}/rules/frequent_codes", codes=codes, items=search.levels[0]
            )
            batch_ends = (ends_in(batch, frequent, is_timed=True) for batch in batches_of(census, lines.table, tuning))
            tables["sequence_rules"] = engine.view(
                "sequence_rules_table",
                "patterns/tables/sequence_rules",
                followed=_followed(engine, search.levels, batch_ends, goal, required),
                confidence=Ratio.of(goal.min_confidence),
                unit=1 if not kind or kind.is_number else MICROSECONDS_A_DAY,
                **shared,
            )
    if census.labels:
        tables["sequence_labels"] = engine.view(
            "labels_table", f"{_STEPS}/labels", codes=codes, items=search.levels[0], labels=census.labels
        )
    if census.segmented:
        tables["segments"] = engine.view(
            "segments_table", "patterns/tables/sequence_segments", segments=search.segments
        )
    facts = {"is_labelled": census.labels is not None, "dropped_ties": search.dropped_ties}
    return Mined(tables, facts, search.min_count, {"max_steps": search.stopped_at} if search.stopped_at else {})


def _named(census: Census, codes: Table, levels: Sequence[Table], has_text: bool) -> Table:
    """A view of all patterns, with their steps as lists of items."""
    engine, named = census.engine, list[Table]()
    engine.stage("Naming the patterns")
    items = engine.create("labelled_items", "patterns/labelled", items=codes, labels=census.labels)
    for size, level in enumerate(levels, 1):
        values = {"level": level, "items": items, "parents": named[-1] if named else None, "has_text": has_text}
        named.append(engine.create(f"named_{size}", f"{_STEPS}/named", **values))
    return engine.view("patterns", "patterns/stacked", parts=named)


def _followed(
    engine: Engine, levels: Sequence[Table], batches: Iterator[Ends], goal: SequenceGoal, required: int
) -> Table:
    """Follow the rules through all sequences, for each pattern's `count` there and its `median_gap`.

    The search kept no ends for the patterns that do not grow, and under --with it read only some sequences.
    """
    engine.stage("Timing the rules")
    confidence = Ratio.of(0 if required else goal.min_confidence)
    needed: list[Table] = []
    for size in range(len(levels), 1, -1):
        values = {"level": levels[size - 1], "earlier": levels[: size - 1], "children": needed[0] if needed else None}
        needed.insert(
            0,
            engine.create(
                f"needed_{size}", f"{_STEPS}/rules/needed", confidence=confidence, required=required, **values
            ),
        )
    items, gaps = [], []
    for batch in batches:
        items.append(engine.create("item_counts", "engine/rows", table=batch.item_counts()))
        for patterns in filter(lambda patterns: patterns.rows, needed):
            batch.advance(patterns, levels[1])
            gaps.append(batch.gaps(patterns))
        batch.release()
    return engine.create("followed", f"{_STEPS}/rules/followed", items=items, gaps=gaps)
