{% import "patterns/macros.sql" as macros %}
{% set rounded_up %}({{ macros.times(support.numerator, "sizes.baskets") }} + {{ support.denominator.value - 1 }}){% endset %}
-- Count each segment's baskets, and work out the count that makes an itemset frequent there.
with sizes as (
    select
        {% if segmented %}
        segment,
        {% endif %}
        count(distinct basket) as baskets
    from {{ lines }}
    {% if segmented %}
    group by segment
    {% endif %}
),

names as (
    select
        {% if segmented %}
        segment,
        {% endif %}
        segment_id,
        count(distinct item) as distinct_items
    from {{ spellings }}
    where lines > 0
    group by all
)

select
    names.*,
    sizes.baskets,
    cast(greatest({{ min_count }}, {{ dialect.divide_whole(rounded_up, support.denominator.value) }}) as bigint) as min_count,
    false as dropped_ties
from names
{% if segmented %}
inner join sizes on names.segment is not distinct from sizes.segment
{% else %}
cross join sizes
{% endif %}
