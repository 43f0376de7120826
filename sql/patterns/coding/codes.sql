{% import "patterns/macros.sql" as macros %}
-- Give each item a code, by falling line count. The first 63 of a segment are head items, and have a bit each.
-- A repeated line counts twice here, so a few of these items may not be frequent after all.
with counted as (
    select
        segment_id,
        item,
        cast(sum(lines) as bigint) as lines
    from {{ spellings }}
    where item is not null
    group by segment_id, item
),

numbered as (
    select
        counted.*,
        segments.min_count,
        {{ ("coalesce(constraints.constraints_met, 0)" if constraints else "0")|safe }} as constraints_met,
        cast(row_number() over (
            order by
                counted.segment_id asc,
                {% if constraints %}
                coalesce(constraints.comes_first, false) desc,
                {% endif %}
                counted.lines desc,
                counted.item asc
        ) as int) as code
    from counted
    inner join {{ segments }} as segments on counted.segment_id = segments.segment_id
    {% if constraints %}
    left join {{ constraints }} as constraints on counted.item = constraints.item
    {% endif %}
    where
        counted.lines >= {{ 1 if even_rare else "segments.min_count"|safe }}
        {% if constraints %}
        and constraints.is_barred is not true
        {% endif %}
),

ranked as (
    select
        *,
        code - min(code) over (partition by segment_id) as local_code
    from numbered
)

select
    *,
    case when local_code < 63 then {{ macros.bit("local_code") }} else 0 end as bit
from ranked
