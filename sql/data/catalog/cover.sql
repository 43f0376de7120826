-- How many of the items the catalog lacks, and one of them.
with checked as (
    select distinct
        item_text,
        match_text not in (select catalog.match_text from {{ descriptions }} as catalog) as is_missing
    from {{ items }}
    where item_text is not null
)

select
    count(*) as item_count,
    coalesce(count_if(is_missing), 0) as missing_count,
    min(item_text) filter (where is_missing) as example
from checked
