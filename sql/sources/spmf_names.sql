-- A line such as @ITEM=1=tea names an item.
select
    split_part(content, '=', 2) as item,
    min(regexp_extract(content, '^@ITEM=[^=]*=(.*)', 1)) as item_name
from {{ lines }}
where starts_with(content, '@ITEM=')
group by item
