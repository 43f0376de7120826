-- What the items' names are like. In a code such as aB3x, a capital follows a small letter and starts no word.
{% from "data/macros.sql" import folded, is_one_of %}
with items as (
    select distinct
        item,
        {{ is_one_of("item"|safe, words) }} as is_missing
    from {{ spellings }}
    where item is not null
)

select
    count(*) as item_count,
    count(distinct {{ folded("item") }}) as caseless_count,
    max(length(item)) filter (where not is_missing) as longest,
    count_if(item not like '% %' and regexp_extract(item, '[a-z][0-9]*[A-Z][a-z]?([^a-z]|$)', 0) <> '') as code_count,
    bool_or(is_missing) as has_missing
from items
