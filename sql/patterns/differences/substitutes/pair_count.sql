-- How many pairs could be tested.
with sizes as (
    select count(*) as items
    from {{ items }} as items
    {% if ancestors %}
    inner join {{ ancestors }} as ancestors on items.item = ancestors.item
    {% endif %}
    group by items.segment_id{% if ancestors %}, ancestors.ancestor{% endif +%}
)

select sum(items * (items - 1) / 2) as pairs
from sizes
