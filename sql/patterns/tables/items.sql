-- The result table `items`.
select
    {% if segmented %}
    segments.segment,
    {% endif %}
    items.item,
    {% if labels %}
    coalesce(cast(labels.label as string), cast(items.item as string)) as label,
    {% else %}
    cast(items.item as string) as label,
    {% endif %}
    items.count,
    items.count / segments.baskets as support
from {{ items }} as items
inner join {{ segments }} as segments on items.segment_id = segments.segment_id
{% if labels %}
left join {{ labels }} as labels on items.item = labels.item
{% endif %}
where items.count >= segments.min_count
