-- The items that have offers, and the offers that only fill a list.
select
    count(distinct item) as items,
    count_if(is_best_seller) as fillers
from {{ offers }}
