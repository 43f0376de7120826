-- The most steps in a sequence, and whether any holds a tail item.
select
    coalesce(-min(step), 0) as longest,
    coalesce(bool_or(is_last_of_tail), false) as has_tails
from {{ events }}
