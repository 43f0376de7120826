-- The items of the patterns.
with members as (
    select {{ dialect.unnest("flatten(steps)") }} as item from {{ sequences }}
)

select distinct item
from members
