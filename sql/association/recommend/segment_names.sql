-- The segments of a stored result.
select cast(segment as string) as name
from {{ segments }}
order by segment
