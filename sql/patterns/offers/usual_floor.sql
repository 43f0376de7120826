-- The mean floor of the tail items, as a number of their baskets.
select cast(ceil(coalesce(avg(greatest(floors.least_weight * items.count / items.weight, 1)), 1)) as int) as baskets
from {{ floors }} as floors
inner join {{ items }} as items on floors.anchor = items.code
where items.local_code >= 63
