{% set log_factorial = dialect.log_factorial %}
-- The rules that chance is unlikely to explain, allowing for every rule of their size that could have been found.
with rules as (
    select
        antecedent_key,
        consequent_key,
        segment_id,
        size,
        count,
        antecedent_count,
        consequent_count,
        baskets
    from {{ rules }}
),

{% include "patterns/rules/fisher.sql" %},

levels (size, log_level) as (
    values {{ log_levels | map("commas") | each("({})") }}
)

select
    rules.count,
    rules.antecedent_key,
    rules.consequent_key,
    p_values.p_value
from rules
inner join p_values
    on
        rules.count = p_values.count
        and rules.antecedent_count = p_values.antecedent_count
        and rules.consequent_count = p_values.consequent_count
        and rules.baskets = p_values.baskets
inner join {{ segments }} as segments on rules.segment_id = segments.segment_id
inner join levels on rules.size = levels.size
where p_values.p_value <= exp(
    levels.log_level - {{ log_factorial("segments.distinct_items") }}
    + {{ log_factorial("rules.size") }} + {{ log_factorial("segments.distinct_items - rules.size") }}
)
