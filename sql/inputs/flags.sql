-- The baskets of a source that has a column for each item. Columns of one type are tested as one list.
{% from "inputs/macros.sql" import amount, identity, word %}
select
    {{ identity(keys, by) }},
    list_concat(
{% for group in groups %}
        list_where({{ group.columns }}, list_transform([{{ group.columns | map("name") | commas }}], lambda cell, place: coalesce(
{% if group.amounts %}
            {{ amount("cell" | name) }} in ({{ group.amounts | commas }}) or {{ word("cell" | name) }} in ({{ group.words | commas }}),
{% elif group.kind == "BOOLEAN" and not group.words %}
            cell,
{% elif not group.words %}
            cell > 0 and not isnan(cell),
{% elif group.kind == "VARCHAR" and not group.own_names %}
            if(cell in ('0', '1'), cell = '1', {{ word("cell" | name) }} in ({{ group.words | commas }}) or {{ amount("cell" | name) }} > 0),
{% else %}
            {{ word("cell" | name) }} in ({{ group.words | commas }}) or {{ amount("cell" | name) }} > 0
            or {{ word("cell" | name) }} = list_extract(cast({{ group.own_names }} as varchar[]), place),
{% endif %}
            false
        ))){% if not loop.last %},{% endif +%}
{% endfor %}
    ) as items
from {{ source }}
