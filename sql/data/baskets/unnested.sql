-- A line for each item of each basket, and one with no item for an empty basket.
{% from "data/macros.sql" import identity_columns, item %}
{% set padded %}if({{ dialect.length("items") }} > 0, items, {{ dialect.list_of("null") }}){% endset %}
with listed as (
    select
        {{ identity_columns(by, time) | indent(4) }},
{% if has_quantity %}
        unnest(quantities) as quantity,
{% endif %}
        {{ dialect.unnest(padded) }} as item
    from {{ baskets }}
)

select
    {{ identity_columns(by, time) }},
{% if has_quantity %}
    quantity,
{% endif %}
    {{ item("item" | name, kind) }}{% if kind.is_floating or (kind.is_text and kind != "VARCHAR") %} as item{% endif +%}
from listed
