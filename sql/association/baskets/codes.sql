{% import "association/macros.sql" as macros %}
-- Number the items by falling line count. The first 63 of a segment are its head, and have a bit each.
with counted as (
    select
        segment_id,
        item,
        cast(sum(lines) as bigint) as lines
    from {{ spellings }}
    where item is not null and lines > 0
    group by segment_id, item
),

numbered as (
    select
        counted.*,
        {% if constraints %}
        coalesce(constraints.roles, 0) as roles,
        {% else %}
        0 as roles,
        {% endif %}
        cast(row_number() over (order by counted.segment_id asc, counted.lines desc, counted.item asc) as int) as code
    from counted
    {% if constraints %}
    left join {{ constraints }} as constraints on counted.item = constraints.item
    where constraints.is_barred is not true
    {% endif %}
),

ranked as (
    select
        *,
        code - min(code) over (partition by segment_id) as rank
    from numbered
)

select
    *,
    case when rank < 63 then {{ macros.bit("rank") }} else 0 end as bit
from ranked
