-- The result table `segments` of sequences.
select
    segment,
    baskets as sequences,
    min_count
from {{ segments }}
