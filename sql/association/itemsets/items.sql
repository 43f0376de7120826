-- Level 1: count each item, and number the frequent ones in the order of their names.
with counted as (
    select
        anchor as code,
        cast(sum(weight) as bigint) as count
    from {{ occurrences }}
    group by anchor
),

frequent as (
    select
        codes.*,
        counted.count,
        cast(row_number() over (order by codes.segment_id, codes.item) as int) as id
    from counted
    inner join {{ codes }} as codes on counted.code = codes.code
    where counted.count >= codes.min_count
)

select
    *,
    {{ dialect.scramble("id") }} as key,
    {{ dialect.list_of("id") }} as ids
from frequent
