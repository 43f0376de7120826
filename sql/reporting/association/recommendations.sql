{% set order = columns | map("name") | commas %}
-- The first recommendations, basket by basket.
with listed as (
    select * from {{ recommendations }}
)

{% include "reporting/association/in_order.sql" %}
