-- The items that the itemsets hold.
select
    codes.*,
    1 as min_count
from {{ codes }} as codes
where codes.code in (select members.code from {{ members }} as members)
