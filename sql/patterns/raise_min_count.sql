{% import "patterns/macros.sql" as macros %}
-- Raise each segment's minimum count to that of its {{ top }} most frequent patterns so far. If too many tie there, go one above.
with found as (
{{ macros.union_of(levels, "segment_id, constraints_met, count") }}
),

ranked as (
    select
        segment_id,
        count,
        sum(count(*)) over (partition by segment_id order by count desc) as reach
    from found
    {% if required %}
    where constraints_met = {{ required }}
    {% endif %}
    group by segment_id, count
),

raised as (
    select
        segment_id,
        max(count) as count,
        {% if most_with_ties %}
        min(reach) > {{ most_with_ties }} as has_too_many_ties
        {% else %}
        false as has_too_many_ties
        {% endif %}
    from ranked
    where reach >= {{ top }}
    group by segment_id
)

select
    segments.* {{ dialect.all_but("min_count, dropped_ties") }},
    greatest(segments.min_count, raised.count + cast(raised.has_too_many_ties as int)) as min_count,
    case
        when raised.count + cast(raised.has_too_many_ties as int) >= segments.min_count then raised.has_too_many_ties
        else segments.dropped_ties
    end as dropped_ties
from {{ segments }} as segments
left join raised on segments.segment_id = raised.segment_id
