-- Number the stored items.
with items as (
    select distinct
        item,
        label
    from {{ items }}
)

select
    *,
    cast(row_number() over (order by item) as int) as item_number
from items
