{% import "patterns/macros.sql" as macros %}
-- Drop one more item from each subset of a rule's antecedent, and see if the rule without it does as well.
with edges as (
    select
        trials.*,
        {{ dialect.unnest("subsets.ids") }} as id
    from {{ trials }} as trials
    inner join {{ itemsets }} as subsets on trials.subset_key = subsets.key
    where subsets.size > 1
),

smaller as (
    select
        count,
        antecedent_key,
        consequent_key,
        antecedent_count,
        {{ macros.toggled("subset_key", "id", salt) }} as subset_key,
        id as last_dropped
    from edges
    where id > last_dropped
)

select
    smaller.*,
    wholes.count * smaller.antecedent_count >= smaller.count * subsets.count as does_as_well
from smaller
inner join {{ itemsets }} as subsets on smaller.subset_key = subsets.key
inner join {{ itemsets }} as wholes on {{ dialect.xor("smaller.subset_key", "smaller.consequent_key") }} = wholes.key
