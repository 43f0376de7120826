-- The baskets of a source that has an item in each cell.
{% from "data/macros.sql" import identity, text %}
select
    {{ identity(keys, by) }},
    list_filter([
{% for column, kind in columns.items() %}
        {%+ if as_text and kind != "VARCHAR" %}{{ text(column | name, kind) }}{% else %}{{ column | name }}{% endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
    ], lambda cell: cell is not null{% if padding and (as_text or "VARCHAR" in columns.values()) %} and cell not in ({{ padding | commas }}){% endif %}) as items
from {{ source }}
