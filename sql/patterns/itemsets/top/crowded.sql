{% import "patterns/macros.sql" as macros %}
-- Count the segments whose top is full, and mostly of padded itemsets. An itemset is padded if it is
-- nearly as frequent without one of its items, as happens with items that are in every basket or are sold as a set.
with found as (
{{ macros.union_of(levels, "key, segment_id, ids, constraints_met, count") }}
),

-- Itemsets that were dropped for their ties still count: they are what raised the minimum count.
in_top as (
    select found.*
    from found
    inner join {{ segments }} as segments on found.segment_id = segments.segment_id
    {{ macros.where("found.constraints_met = " ~ required if required, "found.count >= segments.min_count - cast(segments.dropped_ties as int)") }}
),

edges as (
    select
        key,
        segment_id,
        count,
        {{ dialect.unnest("ids") }} as id
    from in_top
    where {{ dialect.length("ids") }} >= {{ min_size }}
),

judged as (
    select
        edges.segment_id,
        max(case when edges.count >= {{ share }} * subsets.count then 1 else 0 end) as is_padded
    from edges
    left join in_top as subsets on {{ macros.toggled("edges.key", "edges.id", salt) }} = subsets.key
    group by edges.segment_id, edges.key
),

crowded as (
    select segment_id
    from judged
    group by segment_id
    having count(*) >= {{ top }} and avg(is_padded) >= {{ share }}
)

select count(*) as segments
from crowded
