"""Reads from one column's cells the tests on it that are worth trying, each with the rows that it would cover."""

from collections.abc import Iterator

from sqlrules.learning.histogram.coding import CodedColumn
from sqlrules.learning.histogram.selectors import Cell, Selector, totals

Move = tuple[float, float, Selector | None]
"""The positives and negatives covered with this as the rule's test on the column."""


def narrowings(column: CodedColumn, cells: list[Cell], current: Selector | None, seed: int | None = None) -> list[Move]:
    """Tests that cover a part of the cells, which all pass `current`. With a seed's code, those that it passes."""
    if len(cells) < 2:
        return []
    moves = list(_null_tests(column, cells, seed))
    if seed != column.null:
        filled = cells[1:] if cells[0][0] == column.null else cells
        moves += (_ranges if column.ordered else _sets)(column, filled, current or Selector(column.index), seed)
    return moves


def replacements(column: CodedColumn, cells: list[Cell], current: Selector, seed: int | None = None) -> Iterator[Move]:
    """Tests that could take the place of `current`, or no test. The cells include those that fail it."""
    yield *totals(cells), None
    yield from narrowings(column, cells, None, seed)
    variants = []
    if column.ordered:
        # Keep one bound, and move or drop the other.
        low, high = current.bounds
        if low and high:
            variants = [Selector(column.index, low=low), Selector(column.index, high=high)]
        for kept in variants or [current]:
            yield from narrowings(column, column.passing(kept, cells), kept, seed)
    elif codes := current.only or current.without:
        # Add one value to the set, or take one away.
        listable = {code for code, _, _ in cells if column.is_listable(code)}
        changed = filter(None, (tuple(sorted({*codes} ^ {code})) for code in sorted(listable | {*codes})))
        variants = [current._replace(only=each) if current.only else current._replace(without=each) for each in changed]
    for variant in variants:
        if seed is None or variant.passes(seed):
            yield *totals(column.passing(variant, cells)), variant


def _null_tests(column: CodedColumn, cells: list[Cell], seed: int | None) -> Iterator[Move]:
    code, positives, negatives = cells[0]
    if code == column.null:
        if seed in (None, code):
            yield positives, negatives, Selector(column.index, missing=True)
        if seed != code:
            yield *totals(cells[1:]), Selector(column.index)


def _ranges(column: CodedColumn, cells: list[Cell], current: Selector, seed: int | None) -> Iterator[Move]:
    def between(low: int, high: int) -> Selector:
        single = low == high and column.values
        return Selector(column.index, only=(low,)) if single else Selector(column.index, low, high)

    # Each cut goes in the middle of a run of empty bins.
    skipped = 0 if seed is None else sum(code < seed for code, _, _ in cells)
    for positives, negatives, end in _convex_prefixes(cells, skipped):
        yield positives, negatives, between(current.low, (cells[end][0] + cells[end + 1][0] - 1) // 2)
    falling = cells[::-1]
    skipped = 0 if seed is None else sum(code > seed for code, _, _ in cells)
    for positives, negatives, end in _convex_prefixes(falling, skipped):
        yield positives, negatives, between((falling[end][0] + falling[end + 1][0] + 1) // 2, current.high)
    if column.values:
        for code, positives, negatives in cells[1:-1]:
            if seed in (None, code):
                yield positives, negatives, Selector(column.index, only=(code,))


def _convex_prefixes(cells: list[Cell], skipped: int) -> list[tuple[float, float, int]]:
    """The running totals that could score best, each with the index of its last cell, from index `skipped` on.

    Every score in use is convex in the counts, so its best cut lies on their upper convex hull.
    """
    # The hull's edges are runs of cells, each less pure than the one before.
    runs: list[tuple[float, float, int]] = []
    for end, (_, p, n) in enumerate(cells[skipped + 1 :], skipped + 1):
        while runs and p * runs[-1][1] >= runs[-1][0] * n:
            earlier_p, earlier_n, _ = runs.pop()
            p += earlier_p
            n += earlier_n
        runs.append((p, n, end))
    hull = [(*totals(cells[: skipped + 1]), skipped)]
    for p, n, end in runs:
        hull.append((hull[-1][0] + p, hull[-1][1] + n, end))
    return hull[:-1]


def _sets(column: CodedColumn, cells: list[Cell], current: Selector, seed: int | None) -> Iterator[Move]:
    if len(cells) < 2:
        return
    all_positives, all_negatives = totals(cells)
    prior = all_positives / (all_positives + all_negatives)
    unlistable = column.last if column.pooled else None

    def split(inside: list[int], outside: list[int]) -> Selector:
        """The shorter way to say it."""
        may_exclude = not current.only and unlistable not in outside
        if unlistable in inside or (may_exclude and len(current.without) + len(outside) < len(inside)):
            return Selector(column.index, without=tuple(sorted([*current.without, *outside])))
        return Selector(column.index, only=tuple(sorted(inside)))

    # The best set of any size is a run of the purest values.
    added = column.tuning.prior_rows_per_category
    ranked = sorted(cells, key=lambda cell: (cell[0] != seed, -(cell[1] + added * prior) / (cell[1] + cell[2] + added)))
    codes = [code for code, _, _ in ranked]
    positives: float = 0
    negatives: float = 0
    for length, (_, p, n) in enumerate(ranked[:-1], 1):
        positives += p
        negatives += n
        yield positives, negatives, split(codes[:length], codes[length:])
    for place, (code, p, n) in enumerate(ranked):
        if code == unlistable or (len(cells) == 2 and place == 0):
            continue
        if place and seed is None:
            yield p, n, Selector(column.index, only=(code,))
        if place < len(cells) - 1 and code != seed and len(cells) > 2:
            yield all_positives - p, all_negatives - n, split(codes[:place] + codes[place + 1 :], [code])
