-- The fields of each order, from whichever of its lines has them.
{% from "data/macros.sql" import basket, key %}
select
{% for field, kind in fields.items() %}
    max({{ key(field | name, kind) }}) as sqlrules_field_{{ loop.index }},
{% endfor %}
    {{ basket(keys) }} as sqlrules_basket
from {{ source }}
group by all
