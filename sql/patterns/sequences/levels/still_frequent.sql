-- The patterns that reach their segment's minimum count as it is now.
select patterns.*
from {{ level }} as patterns
inner join {{ segments }} as segments on patterns.segment_id = segments.segment_id
where patterns.count >= segments.min_count
