{% macro last_step_within(span) %}
{% if span is none %}max(step) over (partition by sequence_id)
{%- else %}max(step) over (partition by sequence_id order by exact_time range between current row and {{ span }} following)
{%- endif %}
{% endmacro %}
-- Each item of each step. `reach` is the last step that may come next, and `deadline` the last for a pattern that starts here.
with once as (
    select distinct
        sequence_id,
        time,
        item
    from {{ batch }}
),

stepped as (
    select
        once.*,
        codes.name_rank,
        {{ ("once.time" if lines.is_whole_time else "cast(once.time as decimal(38, 9))")|safe }} as exact_time,
        cast(dense_rank() over (partition by once.sequence_id order by once.time) as int) as step
    from once
    inner join {{ codes }} as codes on once.item = codes.code
)

select
    sequence_id,
    time,
    item,
    name_rank,
    step,
    {{ last_step_within(goal.max_gap) | trim }} as reach,
    {{ last_step_within(goal.within) | trim }} as deadline
from stepped
