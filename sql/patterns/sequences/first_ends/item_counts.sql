-- The sequences that hold each item.
select
    item,
    count(*) as count
from {{ ends }}
group by item
