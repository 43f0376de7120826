-- The items with these names.
select distinct
    cast(item as string) as name,
    label
from {{ items }}
where cast(item as string) in ({{ names | commas }})
