-- Each anchor's partners, over all its itemsets.
select
    anchor,
    partner,
    partner_local_code,
    count(*) as count
from {{ anchored }}
where partner < anchor
group by anchor, partner, partner_local_code
