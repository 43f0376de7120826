-- The groups are no items here{% if barred %}, and neither is what --without names{% endif %}.
with named as (
    select ancestor as item from {{ ancestors }}
    {% if barred %}
    union all
    select item from {{ barred }}
    {% endif %}
)

select distinct
    item,
    0 as constraints_met,
    true as is_barred,
    false as comes_first
from named
