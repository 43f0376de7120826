-- One row for each order, with what might tell whether it holds milk.
select
    order_id,
    bool_or(product = 'bread') as has_bread,
    bool_or(product = 'cereal') as has_cereal,
    bool_or(product = 'coffee') as has_coffee,
    count(*) filter (where product != 'milk') as other_products,
    if(bool_or(product = 'milk'), 'yes', 'no') as buys_milk
from {{ ref('stg_order_lines') }}
group by order_id
