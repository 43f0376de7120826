-- The segments that were too small to mine.
select segment
from {{ segments }}
where too_small
order by segment
