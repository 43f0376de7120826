-- Count the pairs of itemsets that have the same parent. Each pair may make a candidate for the next level.
with parents as (
    select count(*) as children
    from {{ level }}
    group by parent
)

select sum(children * (children - 1)) / 2 as pairs
from parents
