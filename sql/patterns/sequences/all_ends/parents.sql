-- The patterns that have these children, and the ways in which they grow.
select
    parent as pattern,
    0 as suffix,
    bool_or(is_new_step) as may_add_step,
    bool_or(not is_new_step) as may_widen_step
from {{ children }}
group by parent
