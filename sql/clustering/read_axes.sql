-- The axes of a stored clustering, in order.
select
    column_name,
    type,
    value,
    cast(knee as double) as knee,
    cast(mean as double) as mean,
    cast(deviation as double) as deviation,
    {{ dialect.bigints("centres") }} as centres
from {{ axes }}
order by position
