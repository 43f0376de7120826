-- The source, with each order's fields on all its lines.
{% from "data/macros.sql" import basket, key %}
{% set places = fields | list %}
with keyed as (
    select
        *,
        {{ basket(keys) }} as sqlrules_basket
    from {{ source }}
)

select
{% for column, kind in columns.items() %}
{% set cell %}keyed.{{ column | name }}{% endset %}
    {%+ if column in fields %}coalesce({{ key(cell, kind) }}, orders.sqlrules_field_{{ places.index(column) + 1 }}) as {{ column | name }}{% else %}{{ cell }}{% endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
from keyed
left join {{ orders }} as orders on keyed.sqlrules_basket = orders.sqlrules_basket
