-- The result table `items` of offers.
select
    {% if segmented %}
    segments.segment,
    {% endif %}
    items.item,
    items.label,
    items.count,
    items.support,
    items.recent_support,
    items.is_excluded
from {{ items }} as items
inner join {{ segments }} as segments on items.segment_id = segments.segment_id
