-- The codes that the stored items have in the new baskets.
select
    {% if segments %}
    segment_pairs.stored_value as segment,
    {% endif %}
    items.stored_value as item,
    codes.segment_id,
    codes.code,
    codes.bit
from {{ codes }} as codes
inner join {{ items }} as items on codes.item = items.present_value
{% if segments %}
inner join {{ new_segments }} as segments on codes.segment_id = segments.segment_id
inner join {{ segments }} as segment_pairs on segments.segment is not distinct from segment_pairs.present_value
{% endif %}
