-- A line for each item of each basket, and one with no item for an empty basket.
{% from "data/macros.sql" import item %}
{% set padded %}if({{ dialect.length("items") }} > 0, items, {{ dialect.list_of("null") }}){% endset %}
with listed as (
    select
{% if by %}
        segment,
{% endif %}
        basket,
        {{ dialect.unnest(padded) }} as item
    from {{ baskets }}
)

select
{% if by %}
    segment,
{% endif %}
    basket,
    {{ item("item" | name, kind) }}{% if kind.startswith(("ENUM", "FLOAT", "DOUBLE")) %} as item{% endif +%}
from listed
