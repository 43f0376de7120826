{% import "patterns/macros.sql" as macros %}
-- Drop from each basket its repeated lines, and the items that are rarer than all those still needed.
with bounds as (
    select
        segment_id,
        min(code - local_code) as first_code,
        max(code) + 1 as end_code,
        bit_or(bit) as head
    from {{ needed }}
    group by segment_id
)

{% for is_short in ([true, false] if has_tails else [none]) %}
{% if has_tails %}
-- {{ ("A short tail finds its repeats fastest by searching." if is_short else "A long tail finds them by hashing.")|safe }}
{% endif %}
select
    {% if per_basket %}
    baskets.basket,
    {% endif %}
    bounds.first_code,
    baskets.head & bounds.head as head,
    {{ dialect.distinct_below("baskets.tail", "bounds.end_code", is_short) if has_tails else dialect.no_codes() }} as tail
from {{ baskets }} as baskets
inner join bounds on baskets.segment_id = bounds.segment_id
{% set tail_size %}coalesce({{ dialect.length("baskets.tail") }}, 0){% endset %}
{{ macros.where(
    "baskets.constraints_met = " ~ required if required,
    tail_size ~ (" <= " if is_short else " > ")|safe ~ longest_short_tail if has_tails
) }}
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
