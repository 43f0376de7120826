-- How many itemsets there are of each size.
select
    size,
    count(*) as itemsets
from {{ itemsets }}
group by size
order by size
