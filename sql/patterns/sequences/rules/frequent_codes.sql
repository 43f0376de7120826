-- The codes of the frequent items.
select codes.*
from {{ codes }} as codes
where codes.code in (select items.item from {{ items }} as items)
