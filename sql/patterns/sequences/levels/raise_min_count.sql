{% import "patterns/macros.sql" as macros %}
-- Raise each segment's minimum count to that of its pattern number {{ top }}. If too many tie there, go one above.
with found as (
{{ macros.union_of(levels, "segment_id, count, constraints_met") }}
),

by_count as (
    select
        segment_id,
        count,
        sum(count(*)) over (partition by segment_id order by count desc) as patterns
    from found
    where constraints_met = {{ required }}
    group by segment_id, count
),

cuts as (
    select
        segment_id,
        max(count) as count,
        min(patterns) > {{ most }} as is_crowded
    from by_count
    where patterns >= {{ top }}
    group by segment_id
)

select
    segments.* {{ dialect.all_but("min_count, dropped_ties") }},
    greatest(segments.min_count, cuts.count + if(cuts.is_crowded, 1, 0)) as min_count,
    segments.dropped_ties or coalesce(cuts.is_crowded and cuts.count >= segments.min_count, false) as dropped_ties
from {{ segments }} as segments
left join cuts on segments.segment_id = cuts.segment_id
