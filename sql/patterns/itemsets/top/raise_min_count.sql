{% import "patterns/macros.sql" as macros %}
-- Raise each segment's minimum count to that of its {{ top }} most frequent itemsets so far.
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
),

proposed as (
    select
        segments.*,
        coalesce(raised.count + cast(raised.has_too_many_ties as int), 0) as proposed_count,
        raised.has_too_many_ties
    from {{ segments }} as segments
    left join raised on segments.segment_id = raised.segment_id
)

select
    {% if segmented %}
    segment,
    {% endif %}
    segment_id,
    distinct_items,
    baskets,
    greatest(min_count, proposed_count) as min_count,
    case when proposed_count >= min_count then has_too_many_ties else dropped_ties end as dropped_ties
from proposed
