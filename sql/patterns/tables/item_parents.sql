-- The result table `item_parents`.
select distinct
    item,
    ancestor as parent
from {{ ancestors }}
