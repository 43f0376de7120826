-- Each pair of tail items, with each of the two as the anchor.
select
    anchor,
    partner,
    weight,
    count
from {{ counts }}
union all
select
    partner as anchor,
    anchor as partner,
    weight,
    count
from {{ counts }}
