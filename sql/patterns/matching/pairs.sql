-- Each anchor's partners, over all its itemsets.
select
    anchor,
    partner,
    partner_rank,
    count(*) as count
from {{ anchored }}
where partner < anchor
group by anchor, partner, partner_rank
