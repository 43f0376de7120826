-- How many baskets there are, and how many of them hold a quantity above zero.
{% from "data/macros.sql" import identity %}
with quantities as (
    select
        {{ identity(keys, by) | indent(4) }},
        {{ column | name }} as quantity
    from {{ source }}
),

baskets as (
    select max(quantity) > 0 as is_sale
    from quantities
    where basket is not null
    group by {% if by %}segment, {% endif %}basket
)

select
    count(*) as basket_count,
    count_if(is_sale) as sale_count
from baskets
