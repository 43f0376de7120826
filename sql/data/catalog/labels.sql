-- Each item's most frequent label. Of equally frequent ones, the first in order.
with ranked as (
    select
        match_text,
        description,
        row_number() over (partition by match_text order by row_count desc, description asc) as place
    from {{ descriptions }}
    where column_name = {{ column }} and description is not null
)

select distinct
    items.{% if as_text %}item_text as {% endif %}item,
    ranked.description as label
from {{ items }} as items
inner join ranked on items.match_text = ranked.match_text
where ranked.place = 1
