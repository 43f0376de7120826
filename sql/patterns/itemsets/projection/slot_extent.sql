-- How many slots the masks need, and the largest count that a lane must hold.
select
    max(slot) + 1 as slots,
    max(count) as largest
from {{ slots }}
