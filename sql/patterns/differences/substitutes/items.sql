-- The result table `items` of substitutes.
select
    {% if segmented %}
    segments.segment,
    {% endif %}
    items.item,
    items.label,
    items.count,
    items.count / segments.baskets as support
from {{ items }} as items
inner join {{ segments }} as segments on items.segment_id = segments.segment_id
