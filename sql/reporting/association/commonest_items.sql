-- The items in the most baskets.
select
    min(label) as label,
    sum(count) as count
from {{ items }}
group by item
order by count desc, label asc
limit {{ limit }}
