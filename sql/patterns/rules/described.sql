{% import "patterns/macros.sql" as macros %}
-- Look up both sides of each rule, and keep the rules that meet the thresholds and constraints.
with rules as (
{{ macros.union_of(rules, "*") }}
),

consequents as (
    select *
    from {{ itemsets }}
    where size <= {{ longest_consequent }}
)

select
    {% if segmented %}
    consequents.segment,
    {% endif %}
    rules.*,
    consequents.segment_id,
    consequents.baskets,
    antecedents.count as antecedent_count,
    consequents.count as consequent_count,
    antecedents.ids as antecedent_ids,
    consequents.ids as consequent_ids,
    antecedents.items as antecedent,
    consequents.items as consequent,
    antecedents.size + consequents.size as size
from rules
inner join {{ itemsets }} as antecedents on rules.antecedent_key = antecedents.key
inner join consequents on rules.consequent_key = consequents.key
{% set observed, expected = "rules.count * consequents.baskets", "antecedents.count * consequents.count" %}
{{ macros.where(
    macros.at_least("rules.count", "antecedents.count", confidence) if confidence.numerator.value,
    macros.at_least(observed, expected, min_lift) if min_lift,
    macros.at_most(observed, expected, max_lift) if max_lift,
    "antecedents.constraints_met & " ~ antecedent_bit ~ " <> 0" if antecedent_bit,
    "consequents.constraints_met & " ~ consequent_bit ~ " <> 0" if consequent_bit
) }}
