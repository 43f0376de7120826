{% import "patterns/macros.sql" as macros %}
-- Level 1: the frequent items. The empty pattern of a segment is their parent, and has the segment's number below zero.
with counted as (
{{ macros.union_of(counts, "item, count") }}
),

summed as (
    select
        item,
        cast(sum(count) as bigint) as count
    from counted
    group by item
)

select
    codes.code as pattern,
    -cast(codes.segment_id as int) as parent,
    -cast(codes.segment_id as int) as suffix,
    0 as antecedent,
    codes.segment_id,
    codes.code as item,
    codes.local_code,
    codes.bit,
    true as is_new_step,
    1 as length,
    1 as step_size,
    codes.constraints_met,
    summed.count
from summed
inner join {{ codes }} as codes on summed.item = codes.code
where summed.count >= codes.min_count
