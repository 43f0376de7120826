{% import "patterns/macros.sql" as macros %}
{% from "patterns/sequences/macros.sql" import is_suffix %}
-- Level {{ size }}: the frequent patterns that add one item to a pattern of the level before, as a new step or to its last.
with counted as (
{{ macros.union_of(counts, "parent, item, is_new_step, count") }}
),

summed as (
    select
        parent,
        item,
        is_new_step,
        cast(sum(count) as bigint) as count
    from counted
    group by parent, item, is_new_step
    having sum(count) >= {{ min_count }}
),

frequent as (
    select
        summed.parent,
        suffixes.pattern as suffix,
        if(summed.is_new_step, summed.parent, parents.antecedent) as antecedent,
        parents.segment_id,
        summed.item,
        suffixes.bit,
        summed.is_new_step,
        parents.length + if(summed.is_new_step, 1, 0) as length,
        if(summed.is_new_step, 1, parents.step_size + 1) as step_size,
        parents.constraints_met | suffixes.constraints_met as constraints_met,
        summed.count
    from summed
    inner join {{ level }} as parents on summed.parent = parents.pattern
    inner join {{ level }} as suffixes on {{ is_suffix("parents.suffix", "summed", size) }}
    inner join {{ segments }} as segments on parents.segment_id = segments.segment_id
    where summed.count >= segments.min_count
    {% if limit %}
    -- A row past the limit is enough to show that there are too many.
    limit {{ limit }}
    {% endif %}
)

select
    *,
    cast({{ last_pattern }} + row_number() over (order by parent, item, is_new_step) as int) as pattern
from frequent
