-- The names of the frequent items.
select distinct item
from {{ items }}
order by item
