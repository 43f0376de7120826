-- One row for each product in an order.
{{ config(materialized='view') }}

select
    order_id,
    lower(trim(product)) as product
from {{ ref('order_lines') }}
