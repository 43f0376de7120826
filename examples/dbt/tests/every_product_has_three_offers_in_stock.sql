-- Products that lack a full list of offers that are in stock.
with offers_in_stock as (
    select item
    from {{ ref('cross_sell') }}
    where offer not in (select product from {{ ref('out_of_stock') }})
)

select products.product
from (select distinct product from {{ ref('stg_order_lines') }}) as products
left join offers_in_stock on products.product = offers_in_stock.item
group by products.product
having count(offers_in_stock.item) != 3
