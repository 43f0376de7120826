-- The basket's segment.
select
    1 as segment_id,
    segment
from {{ lists }}
where seller_list = {{ seller_list }}
