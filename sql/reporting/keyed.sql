-- The rules that hold a wanted item, each with a key, and with the baskets by which it beats chance.
with named as (
    select
        *,
        cast(list_concat(antecedent, consequent) as varchar[]) as names,
        hash(antecedent, consequent{% if segmented %}, segment{% endif %}) as rule_key,
        len(antecedent) + len(consequent) as size,
        leverage * round(count / nullif(support, 0)) as excess
    from {{ rules }}
),

{% include "reporting/association/holding.sql" %}


select *
from holding
