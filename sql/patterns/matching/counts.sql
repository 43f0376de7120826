-- How many baskets hold each itemset.
select
    itemset,
    cast(sum(weight) as bigint) as count
from {{ matches }}
group by itemset
