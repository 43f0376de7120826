-- The baskets of a source that has a list of items in each row.
{% from "inputs/macros.sql" import identity %}
select
    {{ identity(keys, by) }},
{% if not mark %}
    {{ column | name }} as items
{% else %}
    if(regexp_full_match({{ column | name }}, '(?s)\[.*\]|\{.*\}'), cast('[' || {{ column | name }}[2:-2] || ']' as varchar[]), string_split({{ column | name }}, {{ mark }})) as items
{% endif %}
from {{ source }}
