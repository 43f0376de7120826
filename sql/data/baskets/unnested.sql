-- A line for each item of each basket, and one with no item for an empty basket.
{% from "data/macros.sql" import item %}
{% set padded %}if({{ dialect.length("items") }} > 0, items, {{ dialect.list_of("null") }}){% endset %}
with listed as (
    select
{% if by %}
        segment,
{% endif %}
{% if time %}
        time,
{% endif %}
        basket,
{% if has_quantity %}
        unnest(quantities) as quantity,
{% endif %}
        {{ dialect.unnest(padded) }} as item
    from {{ baskets }}
)

select
{% if by %}
    segment,
{% endif %}
{% if time %}
    time,
{% endif %}
    basket,
{% if has_quantity %}
    quantity,
{% endif %}
    {{ item("item" | name, kind) }}{% if kind.is_floating or (kind.is_text and kind != "VARCHAR") %} as item{% endif +%}
from listed
