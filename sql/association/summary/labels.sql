-- The items with these names, or else these labels.
select distinct
    cast(item as string) as name,
    label
from {{ items }}
where cast(item as string) in ({{ names | commas }}) or label in ({{ names | commas }})
