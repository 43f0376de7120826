-- The three products to offer beside each product.
with pairs as (
    select
        antecedent[1] as product,
        consequent[1] as offer,
        confidence,
        lift
    from {{ ref('association_rules') }}
    where len(antecedent) = 1 and len(consequent) = 1 and lift > 1.5
)

select
    *,
    row_number() over (partition by product order by confidence desc, offer asc) as position
from pairs
qualify position <= 3
