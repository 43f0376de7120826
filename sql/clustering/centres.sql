-- A trial's centres.
select centre
from {{ centres }}
where trial = {{ trial }}
order by centre
