-- The clusters, in order.
select *
from {{ clusters }}
order by cluster
