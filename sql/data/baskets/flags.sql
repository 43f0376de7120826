-- The baskets of a source that has a column for each item. Columns of one type are tested as one list.
{% from "data/macros.sql" import amount, identity, word %}
{% macro is_present(cell, group) -%}
{% if group.amounts %}{{ amount(cell) }} in ({{ group.amounts | commas }}) or {{ word(cell) }} in ({{ group.words | commas }})
{%- elif group.words %}case cast({{ cell }} as varchar) when '0' then false when '1' then true else {{ word(cell) }} in ({{ group.words | commas }}) or {{ amount(cell) }} > 0 end
{%- elif group.kind == "BOOLEAN" %}{{ cell }}
{%- else %}{{ cell }} > 0 and not isnan({{ cell }})
{%- endif %}
{%- endmacro %}
select
    {{ identity(keys, by, time) }},
    list_concat(
{% for group in groups %}
        list_where(
            {{ group.columns }},
            list_transform([{{ group.columns | map("name") | commas }}], lambda cell: coalesce({{ is_present("cell" | name, group) }}, false))
        ){% if not loop.last %},{% endif +%}
{% endfor %}
    ) as items
from {{ source }}
