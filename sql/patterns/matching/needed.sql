-- The items that the itemsets hold.
select codes.*
from {{ codes }} as codes
where codes.code in (select members.code from {{ members }} as members)
