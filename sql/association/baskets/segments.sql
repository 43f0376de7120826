{% import "association/macros.sql" as macros %}
{% set rounded_up %}({{ macros.times(support.numerator, "sizes.baskets") }} + {{ support.denominator.value - 1 }}){% endset %}
-- Count each segment's baskets, and work out the count that makes an itemset frequent there.
with sizes as (
    select
        segment_id,
        count(*) as baskets
    from {{ baskets }}
    group by segment_id
),

names as (
    select
        {% if segmented %}
        segment,
        {% endif %}
        segment_id,
        count(distinct case when lines > 0 then item end) as distinct_items
    from {{ spellings }}
    group by all
)

select
    names.*,
    sizes.baskets,
    cast(greatest({{ min_count }}, {{ dialect.divide_whole(rounded_up, support.denominator.value) }}) as bigint) as min_count,
    false as dropped_ties
from sizes
inner join names on sizes.segment_id = names.segment_id
