-- The antecedents that each basket holds.
select
    basket,
    cast(itemset % {{ segments.rows + 1 }} as int) as segment_id,
    {{ dialect.divide_whole("itemset", segments.rows + 1) }} as side
from {{ matches }}
