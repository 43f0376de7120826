-- The itemsets, with their counts over all baskets.
select
    itemsets.* {{ dialect.all_but("count") }}, -- noqa: RF02
    coalesce(counts.count, itemsets.count) as count
from {{ itemsets }} as itemsets
left join {{ counts }} as counts on itemsets.key = counts.itemset
