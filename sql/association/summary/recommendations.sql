-- The first recommendations, basket by basket.
select *
from {{ recommendations }}
order by all
limit {{ limit }}
