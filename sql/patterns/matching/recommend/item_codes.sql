-- The code that each stored item has in the baskets.
select
    items.item_number,
    codes.segment_id,
    codes.code,
    codes.bit
from {{ codes }} as codes
inner join {{ items }} as items on codes.item = items.item
