-- Pair each itemset's rarest item, its anchor, with each of its items.
select
    members.itemset,
    members.code as partner,
    codes.local_code as partner_local_code,
    max(members.code) over (partition by members.itemset) as anchor
from {{ members }} as members
inner join {{ codes }} as codes on members.code = codes.code
