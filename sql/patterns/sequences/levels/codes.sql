-- The codes, each with its item's place in the order of the names. A step lists its items in that order.
select
    *,
    cast(row_number() over (order by segment_id, item) as int) as name_rank
from {{ codes }}
