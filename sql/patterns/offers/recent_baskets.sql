-- Each segment's latest baskets.
select baskets.*
from {{ baskets }} as baskets
inner join {{ starts }} as starts on baskets.segment_id = starts.segment_id
where baskets.time >= starts.time
