-- The mean floor of the tail items.
select coalesce(avg(greatest(floors.least_weight, 0)), 0) as weight
from {{ floors }} as floors
inner join {{ items }} as items on floors.anchor = items.code
where items.local_code >= 63
