{% import "patterns/macros.sql" as macros %}
-- Move one more item from the antecedent to the consequent. An XOR with the item's key does that to both keys.
-- Items move in the order of their ids, so each consequent is reached once.
with edges as (
    {% if rules %}
    select
        rules.*,
        {{ dialect.unnest("antecedents.ids") }} as id
    from {{ rules }} as rules
    inner join {{ itemsets }} as antecedents on rules.antecedent_key = antecedents.key
    where antecedents.size > 1
    {% else %}
    select
        itemsets.count,
        itemsets.key as antecedent_key,
        cast(0 as bigint) as consequent_key,
        {{ dialect.unnest("itemsets.ids") }} as id
    from {{ itemsets }} as itemsets
    {{ macros.where_wanted(min_size, max_size, required) }}
    {% endif %}
)

select
    count,
    {{ macros.toggled("antecedent_key", "id", salt) }} as antecedent_key,
    {{ macros.toggled("consequent_key", "id", salt) }} as consequent_key,
    id as last_moved
from edges
{% if rules %}
where id > last_moved
{% endif %}
