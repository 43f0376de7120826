-- The lowest minimum count, and whether any segment has dropped patterns that tied.
select
    coalesce(min(min_count), 1) as min_count,
    coalesce(bool_or(dropped_ties), false) as dropped_ties
from {{ segments }}
