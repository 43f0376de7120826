-- The centres of every trial, each with the number of its rows, from the largest.
select
    trial,
    cluster,
    centre,
    size
from {{ centres }}
order by trial asc, size desc, cluster asc
