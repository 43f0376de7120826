-- The result table `segments` of offers.
select
    segment,
    baskets
from {{ segments }}
