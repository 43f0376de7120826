-- The result table `segments`, where no minimum count applies.
select
    segment,
    baskets
from {{ segments }}
