-- Each item of each step. `follows` is a mask of the head items in later steps, and `previous` the item's step before, if any.
-- Steps count up to -1 for the last, so that one sort serves both their numbers and their masks.
with coded as (
    select
        lines.sequence_id,
        lines.time,
        lines.item,
        codes.bit,
        {% if lines.is_whole_time %}
        lines.time as place
        {% else %}
        dense_rank() over (partition by lines.sequence_id order by lines.time) as place
        {% endif %}
    from {{ batch }} as lines
    inner join {{ codes }} as codes on lines.item = codes.code
),

stepped as (
    select
        sequence_id,
        {% if is_timed %}
        time,
        {% endif %}
        item,
        bit = 0 as is_tail,
        cast(-dense_rank() over (partition by sequence_id order by place desc) as {{ lines.step_type }}) as step,
        bit_or(bit) over (partition by sequence_id order by place desc range between unbounded preceding and 1 preceding) as follows
    from coded
),

linked as (
    select
        sequence_id,
        {% if is_timed %}
        time,
        {% endif %}
        item,
        step,
        coalesce(follows, 0) as follows,
        if(lag(item) over by_item = item, lag(step) over by_item, cast({{ lines.before_all }} as {{ lines.step_type }})) as previous,
        is_tail and lead(item, 1, 0) over by_item <> item as is_last_of_tail
    from stepped
    window by_item as (partition by sequence_id order by item, step)
)

-- A repeated line stays, but nothing lies between it and the one before, so no lookup finds it.
select *
from linked
