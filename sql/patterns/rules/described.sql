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
where
    {{ macros.at_least("rules.count", "antecedents.count", confidence) }}
    {% if min_lift %}
    and {{ macros.at_least("rules.count * consequents.baskets", "antecedents.count * consequents.count", min_lift) }}
    {% endif %}
    {% if max_lift %}
    and {{ macros.at_most("rules.count * consequents.baskets", "antecedents.count * consequents.count", max_lift) }}
    {% endif %}
    {% if antecedent_role %}
    and antecedents.roles & {{ antecedent_role }} <> 0
    {% endif %}
    {% if consequent_role %}
    and consequents.roles & {{ consequent_role }} <> 0
    {% endif %}
