-- Rules whose count differs from a plain recount of the orders.
with baskets as (
    select list(product) as products
    from {{ ref('stg_order_lines') }}
    group by order_id
)

select
    rules.antecedent,
    rules.consequent
from {{ ref('association_rules') }} as rules
left join baskets on list_has_all(baskets.products, rules.antecedent || rules.consequent)
group by rules.antecedent, rules.consequent, rules.count
having count(baskets.products) != rules.count
