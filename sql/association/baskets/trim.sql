-- Drop from each basket its repeated lines, and the items that are rarer than all those still needed.
with bounds as (
    select
        segment_id,
        min(code - rank) as first_code,
        max(code) + 1 as end_code,
        bit_or(bit) as head
    from {{ needed }}
    group by segment_id
)

select
    {% for column in carried %}
    baskets.{{ column }},
    {% endfor %}
    bounds.first_code,
    baskets.head & bounds.head as head,
    {{ dialect.distinct_below("baskets.tail", "bounds.end_code") }} as tail
from {{ baskets }} as baskets
inner join bounds on baskets.segment_id = bounds.segment_id
{% if roles %}
where baskets.roles = {{ roles }}
{% endif %}
