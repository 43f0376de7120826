-- The itemsets, with their counts over all baskets.
with recounted as (
    select
        itemsets.*,
        counts.count as recount
    from {{ itemsets }} as itemsets
    left join {{ counts }} as counts on itemsets.key = counts.itemset
)

select
    * {{ dialect.all_but("count, recount") }},
    coalesce(recount, count) as count
from recounted
