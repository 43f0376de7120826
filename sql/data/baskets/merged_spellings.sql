-- One spelling that joined an item in another letter case, and how many did.
with merged as (
    select distinct
        trimmed_spelling,
        item
    from {{ names }}
    where trimmed_spelling <> item
)

select
    trimmed_spelling,
    item,
    count(*) over () as spelling_count
from merged
order by trimmed_spelling
limit 1
