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

{% for is_short in ([true, false] if has_tails else [none]) %}
select
    {% for column in carried %}
    baskets.{{ column }},
    {% endfor %}
    bounds.first_code,
    baskets.head & bounds.head as head,
    {{ dialect.distinct_below("baskets.tail", "bounds.end_code", is_short) if has_tails else dialect.no_codes() }} as tail -- noqa: PRS, RF02
from {{ baskets }} as baskets
inner join bounds on baskets.segment_id = bounds.segment_id
where
    {{ ("baskets.roles = " ~ roles if roles else "true")|safe }}
    {% if has_tails %}
    and ({{ dialect.length("baskets.tail") }} > 300) is {{ ("not " if is_short else "")|safe }}true
    {% endif %}
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
