-- The item that each spelling stands for{% if merges_case %}: the commonest of those that differ in letter case alone{% endif %}.
{% from "data/macros.sql" import folded, is_one_of %}
with written as (
    select
        spelling,
        item as trimmed_spelling,
        sum(sum(lines)) over (partition by item) as lines
    from {{ spellings }}
    where item is not null{% if words %} and not {{ is_one_of("item"|safe, words) }}{% endif +%}
    group by spelling, item
)

select
    spelling,
    trimmed_spelling,
{% if merges_case %}
    first_value(trimmed_spelling) over (partition by {{ folded("trimmed_spelling") }} order by lines desc, trimmed_spelling asc) as item
{% else %}
    trimmed_spelling as item
{% endif %}
from written
