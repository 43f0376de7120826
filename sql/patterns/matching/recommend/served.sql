-- The lists of best sellers that serve each segment: its own, if it has one, and that of all segments.
select
    segment_id,
    0 as seller_list
from {{ segments }}
{% if mined %}
union all
select
    segments.segment_id,
    lists.seller_list
from {{ segments }} as segments
inner join {{ mined }} as mined on segments.segment is not distinct from mined.present_value
inner join {{ lists }} as lists on mined.stored_value is not distinct from lists.segment
{% endif %}
