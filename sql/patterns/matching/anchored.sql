-- Pair each itemset's rarest item, its anchor, with each of its items.
select
    members.itemset,
    members.code as partner,
    codes.rank as partner_rank,
    max(members.code) over (partition by members.itemset) as anchor
from {{ members }} as members
inner join {{ codes }} as codes on members.code = codes.code
