-- The sequences that hold each item.
select
    item,
    count(distinct sequence_id) as count
from {{ events }}
group by item
