-- The segments in their order, as text.
select
    segment_id,
    cast(segment as string) as name
from {{ segments }}
order by segment is null, segment_id
