-- The itemsets to count: each rule's two sides, and both together.
with lists as (
    select antecedent as items from {{ rules }}
    union distinct
    select consequent as items from {{ rules }}
    union distinct
    select whole as items from {{ rules }}
)

select
    items,
    row_number() over (order by items) as side
from lists
