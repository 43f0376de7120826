-- The sum of a table's counts.
select coalesce(sum(count), 0) as total
from {{ table }}
