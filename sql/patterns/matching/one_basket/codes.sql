-- The basket's items.
select
    item_number,
    item,
    1 as segment_id,
    item_number as code,
    0 as bit
from {{ items }}
where item_number in ({{ numbers | commas }})
