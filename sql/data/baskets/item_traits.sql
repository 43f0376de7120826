-- What the items' names are like.
{% from "data/macros.sql" import case_matters, folded, is_one_of %}
with items as (
    select distinct
        item,
        {{ is_one_of("item"|safe, words) }} as is_missing
    from {{ spellings }}
    where item is not null
)

select
    count(distinct {{ folded("item") }}) < count(*) as has_case_variants,
    {{ case_matters("if(is_missing, null, item)") }} as case_matters,
    bool_or(is_missing) as has_missing
from items
