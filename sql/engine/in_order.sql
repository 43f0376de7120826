-- Every row of a table, in its order, on a connection that is free to change the order.
select *
from {{ table }}
order by row_number() over () asc
