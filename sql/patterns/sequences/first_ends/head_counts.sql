{% import "patterns/macros.sql" as macros %}
-- Count, for each pattern, the sequences in which each head item follows it. Packed sums count many items at once.
with ends as (
{{ macros.union_of(ends, "pattern, follows") }}
),

{% if is_merged %}
merged as (
    select
        pattern,
        follows,
        count(*) as weight
    from ends
    group by pattern, follows
),

{% endif %}
packed as (
    select
        {{ macros.lanes(packing, "follows", weighted=is_merged) }}
        pattern
    from {{ ("merged" if is_merged else "ends")|safe }}
    where follows <> 0
),

summed as (
    select
        pattern,
        {{ macros.packed_sums(packing) }} as sums
    from packed
    group by pattern
),

head_items as (
    select
        segment_id,
        item,
        local_code,
        bit
    from {{ items }}
    where bit <> 0 and local_code < {{ slots }}
),

counted as (
    select
        summed.pattern as parent,
        head_items.item,
        true as is_new_step,
        {{ macros.unpacked(packing, "summed.sums", "head_items.local_code") }} as count
    from summed
    inner join {{ growing }} as growing on summed.pattern = growing.pattern
    inner join head_items on growing.segment_id = head_items.segment_id
    where growing.candidates & head_items.bit <> 0
)

select *
from counted
where count >= {{ min_count }}
