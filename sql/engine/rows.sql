-- Every row of a table.
select *
from {{ table }}
