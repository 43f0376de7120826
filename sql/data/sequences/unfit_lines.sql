-- Count the lines that have no time, and the others that are returns.
select
    count_if(time is null) as timeless,
    {{ ("count_if(time is not null and quantity <= 0)" if has_quantity else "0")|safe }} as returns
from {{ lines }}
where basket is not null
