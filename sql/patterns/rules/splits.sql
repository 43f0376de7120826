{% import "patterns/macros.sql" as macros %}
-- Follow each edge of the lattice: move one more item from the antecedent to the consequent.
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
        count,
        key as antecedent_key,
        cast(0 as bigint) as consequent_key,
        0 as last_moved,
        {{ dialect.unnest("ids") }} as id
    from {{ itemsets }}
    where size between {{ min_size }} and {{ max_size }} and roles = {{ roles }}
    {% endif %}
)

select
    count,
    {{ macros.toggled("antecedent_key", "id", salt) }} as antecedent_key,
    {{ macros.toggled("consequent_key", "id", salt) }} as consequent_key,
    id as last_moved
from edges
where id > last_moved
