-- The items of the itemsets that make up the rules.
with wholes as (
    select
        key,
        {{ dialect.unnest("ids") }} as id
    from {{ itemsets }}
    where key in (select {{ dialect.xor("rules.antecedent_key", "rules.consequent_key") }} from {{ rules }} as rules)
)

select
    wholes.key as itemset,
    wholes.id,
    items.code
from wholes
inner join {{ items }} as items on wholes.id = items.id
