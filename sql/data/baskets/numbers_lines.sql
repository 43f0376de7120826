-- Whether a column numbers the lines: every basket starts at the same number, and the longest uses them all.
{% from "data/macros.sql" import basket %}
with examined as (
    select
        {{ basket(keys) }} as basket,
        try_cast(cast({{ column | name }} as string) as double) as line_number
    from {{ source }}
    limit {{ rows }}
),

baskets as (
    select
        min(line_number) as first_number,
        count(*) as line_count
    from examined
    group by basket
)

select
    count(distinct first_number) = 1
    and max(line_count) = (select count(distinct examined.line_number) from examined) as numbers_lines
from baskets
