-- The items with their labels. One that has none goes by its own text.
select
    items.*,
    {% if labels %}
    coalesce(cast(labels.label as string), cast(items.item as string)) as label
    {% else %}
    cast(items.item as string) as label
    {% endif %}
from {{ items }} as items
{% if labels %}
left join {{ labels }} as labels on items.item = labels.item
{% endif %}
