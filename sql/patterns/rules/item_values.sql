-- What each item of an itemset is worth in the baskets that hold the itemset.
select
    members.itemset,
    members.id,
    coalesce(sum(lines.value), 0) as value
from {{ matches }} as matches
inner join {{ members }} as members on matches.itemset = members.itemset
inner join {{ line_values }} as lines on matches.basket = lines.basket and members.id = lines.id
group by members.itemset, members.id
