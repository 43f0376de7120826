"""The thresholds at which the miner takes one way or another to the same tables."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """Commands use the defaults. Tests pass others, so that small inputs take the paths of large ones."""

    # Trimming and projecting baskets

    longest_short_tail: int = 300
    """A tail up to this long loses its repeated items by searching. A longer one is hashed."""
    rows_to_sort: int = 10_000
    """A projection is sorted by parent if it is made from more rows than this."""
    rows_to_sort_per_itemset: float = 3
    """A later projection also needs more rows than this for each itemset that they are joined to."""

    # Counting itemsets of three or more items

    rows_to_pack: int = 2000
    """A level is counted by packed sums if its projection has more rows than this."""
    rows_to_pack_per_itemset: float = 3
    """It also needs more rows than this for each itemset that has candidates."""

    # The sieve for pairs of tail items

    pairs_to_sift: int = 100_000
    """Fewer pairs than this go straight into a hash table."""
    headroom: int = 9
    """The average cell should hold this many times less than the minimum count, so that few are busy by accident."""
    floor_factor: float = 2
    """A sieve for offers is sized as if its floors were this many times as high, since its cells cost more."""
    weighed_cell_cost: float = 8
    """It needs this many times the pairs for each cell, since without it each pair is hashed only one way round."""
    spare_width: int = 16
    """Each anchor gets this many cells beyond those that the headroom asks for."""
    exact_width_factor: int = 2
    """Each pair gets its own cell, which makes the sieve exact, if that takes at most this many times the cells."""
    pairs_per_exact_cell: int = 2
    """The sieve is also made exact if its average cell would then still count this many pairs."""
    most_cell_load: float = 0.5
    """If the average cell would reach this share of the minimum count, a sieve would hold back too few pairs."""
    least_pairs_per_cell: float = 0.25
    """With fewer pairs than this for each cell, the empty cells would cost more than the sieve saves."""
    band_cells: int = 2**22 - 2
    """The most cells that one statement counts in. A larger sieve is cut into bands of anchors."""
    cached_cells: int = 2**19 - 2
    """A band of this many cells stays in the processor's cache, where it is counted twice as fast."""
    most_bands: int = 256
    """The most bands that a sieve is sized for."""
    bands_at_once: int = 8
    """One statement counts up to this many bands side by side, which keeps every core busy on a small table."""
    band_cost_in_hashes: float = 0.25
    """Each band reads all tails again. Reading one tail item costs as much as hashing this many pairs."""
    band_cost_in_cache_misses: float = 2
    """Reading one tail item costs as much as counting this many pairs outside the cache."""

    # Finding the count to start at under --top

    sample_lines: int = 500_000
    """A sample of the baskets has about this many lines."""
    least_sample_every: int = 16
    """A sample takes at most one basket in this many. A larger one would cost more than its estimate saves."""
    sample_max_size: int = 4
    """The sample is searched for itemsets of up to this many items."""
    least_sample_count: int = 8
    """A lower count in the sample is too much a matter of chance to go by."""
    short_search_surplus: int = 4
    """A short search takes enough items to make this many times the itemsets that are asked for."""
    short_search_yield: int = 2
    """It has taken enough items once it finds this many times the pairs that are asked for."""
    pair_search_growth: int = 4
    """Until then, each short search for pairs takes this many times the items of the one before."""
    longer_search_growth: int = 2
    """Each short search for longer itemsets, under --min-size, takes this many times the items."""
    least_room: int = 1_000_000
    """A level may hold this many itemsets before it is cut short, however few are asked for."""

    # Refusing an explosion before it is counted

    levels_ahead: int = 5
    """A proof of an explosion costs a sort, so it is tried only if this many more levels could reach the limit."""
    least_growth: float = 2
    """For that forecast, each level is taken to be at least this many times the one before."""
    pairs_to_probe: int = 200_000
    """With more frequent pairs than this, the longest baskets are searched alone first, as a probe."""
    probed_per_count: int = 30
    """The probe takes this many times as many baskets as the minimum count."""
    most_probed_share: float = 0.01
    """There is no probe if that would reach this share of the baskets."""

    # Sequences

    batch_lines: int = 2_000_000
    """Sequences are worked on in batches of about this many lines, which keeps each hash table small."""
    most_batches: int = 16
    """Each batch reads all lines once, so past this many the batches grow instead."""
    block_steps: int = 512
    """In a longer sequence, an item's next event is looked up by block, and not among all that item's events."""
    candidates_to_merge: float = 8
    """Masks are merged before they are summed if patterns have fewer candidates than this on average."""
    patterns_to_forecast: int = 100_000
    """From this many patterns on, the growth of the levels may foretell an explosion."""

    # Writing names

    itemsets_for_enum: int = 5000
    """From this many itemsets on, item names go to Parquet files as an ENUM, which is faster to write than text."""
    enum_cost: float = 0.05
    """Making the ENUM costs as much as it saves on this many itemsets, times the square of the number of items."""
