-- The items of the itemsets that miss a constraint. They were counted only in the baskets that meet all.
with unmet as (
    select
        key,
        {{ dialect.unnest("ids") }} as id
    from {{ itemsets }}
    where constraints_met <> {{ required }} and size > 1
)

select
    unmet.key as itemset,
    items.code
from unmet
inner join {{ items }} as items on unmet.id = items.id
