-- Whether the first values of a column of text are times of day.
with examined as (
    select cast({{ column | name }} as varchar) as cell
    from {{ source }}
    where {{ column | name }} is not null
    limit 1000
)

select bool_and(regexp_full_match(cell, '\d\d?:\d\d(:\d\d(\.\d+)?)?')) as is_time_of_day
from examined
