-- Each end, with each item that may come next{% if goal.max_step_size > 1 %} or join its step{% endif %}.
-- A step goes to the nearest end before it, whose occurrence starts latest, so each is made only once for a pattern.
with ends as (
    select
        ends.*,
        growing.suffix,
        growing.may_add_step,
        growing.may_widen_step
    from {{ ends }} as ends
    inner join {{ growing }} as growing on ends.pattern = growing.pattern
),

spans as (
    select
        *,
        least(reach, deadline, lead(step) over (partition by sequence_id, pattern order by step)) - step as later_steps
    from ends
    where may_add_step
),

later as (
    select
        pattern,
        suffix,
        sequence_id,
        deadline,
        {{ dialect.unnest(dialect.counting("step + 1", "later_steps")) }} as later_step
    from spans
    where later_steps > 0
)

{% for is_new_step in ([true, false] if goal.max_step_size > 1 else [true]) %}
select
    earlier.pattern as parent,
    earlier.suffix,
    events.item,
    {{ is_new_step }} as is_new_step,
    events.sequence_id,
    events.time,
    events.name_rank,
    events.step,
    events.reach,
    earlier.deadline
{% if is_new_step %}
from later as earlier
inner join {{ events }} as events on earlier.sequence_id = events.sequence_id and earlier.later_step = events.step
{% else %}
from ends as earlier
inner join {{ events }} as events on earlier.sequence_id = events.sequence_id and earlier.step = events.step
where earlier.may_widen_step and earlier.name_rank < events.name_rank
{% endif %}
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
