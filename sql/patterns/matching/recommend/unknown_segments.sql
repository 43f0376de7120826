-- The names of the segments that no stored one stands for.
select cast(segments.segment as string) as name
from {{ segments }} as segments
anti join {{ mined }} as mined on segments.segment is not distinct from mined.present_value
order by segments.segment
