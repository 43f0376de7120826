-- A trial's clusters, from the largest.
select cluster
from {{ centres }}
where trial = {{ trial }}
order by size desc, centre asc
