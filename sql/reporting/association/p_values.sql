-- The chance of counts as high as these rules', were their sides independent.
with rules as (
    select
        cast(count as bigint) as count,
        cast(antecedent_count as bigint) as antecedent_count,
        cast(consequent_count as bigint) as consequent_count,
        cast(baskets as bigint) as baskets
    from (values {{ margins | map("commas") | each("({})") }}) as given (count, antecedent_count, consequent_count, baskets)
),

{% include "patterns/rules/fisher.sql" %}


select *
from p_values
