-- Each item's most frequent label. Of equally frequent ones, the first in order.
with ranked as (
    select
        item_text,
        description,
        row_number() over (partition by item_text order by row_count desc, description asc) as place
    from {{ descriptions }}
    where column_name = {{ column }} and description is not null
)

select distinct
    items.{% if as_text %}item_text as {% endif %}item,
    ranked.description as label
from {{ items }} as items
inner join ranked on items.item_text = ranked.item_text
where ranked.place = 1
