{% import "patterns/macros.sql" as macros %}
-- Each pattern's sequences, and the median of their gaps: the mean of the two in the middle.
with item_counts as (
{{ macros.union_of(items, "item, count") }}
{% if gaps %}
),

all_gaps as (
{{ macros.union_of(gaps, "pattern, gap, sequences") }}
),

running as (
    select
        pattern,
        gap,
        sum(sum(sequences)) over (partition by pattern order by gap) as so_far,
        sum(sum(sequences)) over (partition by pattern) as total
    from all_gaps
    group by pattern, gap
{% endif %}
)

select
    item as pattern,
    cast(sum(count) as bigint) as count,
    cast(null as {{ dialect.double_type() }}) as median_gap
from item_counts
group by item
{% if gaps %}
union all
select
    pattern,
    cast(max(total) as bigint) as count,
    (cast(min(gap) filter (where 2 * so_far >= total) as double) + cast(min(gap) filter (where 2 * so_far > total) as double)) / 2 as median_gap
from running
group by pattern
{% endif %}
