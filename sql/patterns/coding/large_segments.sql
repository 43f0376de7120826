-- Count the segments that have enough baskets to hold a frequent itemset.
select count(*) as segments
from {{ segments }}
where baskets >= min_count
