{% macro carried() %}
        children.pattern,
        children.item,
        children.candidates,
        children.has_tail_candidates,
        {% if is_timed %}
        ends.time,
        {% endif %}
        ends.sequence_id,
        ends.step
{%- endmacro %}
-- Move each end on to the next event of the item that a child pattern adds. Its mask keeps the child's candidates.
with head_children as (
    select *
    from {{ children }}
    where bit <> 0
),

extended as (
    select
{{ carried() }}
    from {{ ends }} as ends
    inner join head_children as children on ends.pattern = children.parent
    where ends.follows & children.bit <> 0
    {% if followers %}
    union all
    select
{{ carried() }}
    from {{ ends }} as ends
    inner join {{ followers }} as later on ends.sequence_id = later.sequence_id and ends.item = later.item and ends.step < later.step
    inner join {{ children }} as children on ends.pattern = children.parent and later.follower = children.item
    where ends.has_tail_candidates
    {% endif %}
),

next_events as (
    select lookups.*
    from {{ lookups }} as lookups
    where lookups.item in (select children.item from {{ children }} as children)
)

select
    extended.pattern,
    extended.sequence_id,
    {% if is_timed %}
    next_events.time,
    next_events.time - extended.time as gap,
    {% endif %}
    next_events.item,
    next_events.step,
    extended.has_tail_candidates,
    next_events.follows & extended.candidates as follows
from extended
inner join next_events
    on
        extended.sequence_id = next_events.sequence_id
        and extended.item = next_events.item
        {% if block %}
        and {{ dialect.divide_whole("-extended.step", block) }} = next_events.block
        {% endif %}
        and extended.step < next_events.step
        and extended.step >= next_events.previous
