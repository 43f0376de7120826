-- The ends of the single items. An item's code is its number as a pattern.
select
    item as pattern,
    sequence_id,
    time,
    name_rank,
    step,
    reach,
    deadline
from {{ events }}
