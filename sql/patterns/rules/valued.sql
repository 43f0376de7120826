-- Sum the items' values on each side of each rule.
with consequent_items as (
    select
        {% for column in extras %}
        {{ column }},
        {% endfor %}
        count,
        antecedent_key,
        consequent_key,
        {{ dialect.xor("antecedent_key", "consequent_key") }} as itemset,
        {{ dialect.unnest("consequent_ids") }} as id
    from {{ rules }}
),

item_values as (
    select
        *,
        sum(value) over (partition by itemset) as whole_value
    from {{ item_values }}
)

select
    {% for column in extras %}
    rules.{{ column }},
    {% endfor %}
    rules.count,
    rules.antecedent_key,
    rules.consequent_key,
    max(item_values.whole_value) - sum(item_values.value) as antecedent_value,
    sum(item_values.value) as consequent_value
from consequent_items as rules
inner join item_values on rules.itemset = item_values.itemset and rules.id = item_values.id
group by all
