-- A blank line is no basket.
{% if has_keys %}
select
    trim(items[1]) as basket_id,
    items[2:] as items
{% else %}
select items
{% endif %}
from {{ lines }}
where not is_blank
