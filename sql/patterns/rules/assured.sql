{% import "patterns/macros.sql" as macros %}
-- The itemsets that their anchor alone predicts confidently, by size. Every split that keeps
-- that item in the antecedent is a rule, which proves that many rules without listing them.
select
    itemsets.size,
    count(*) as itemsets
from {{ itemsets }} as itemsets
inner join {{ items }} as anchors on {{ dialect.element("itemsets.ids", 1) }} = anchors.id
{{ macros.where_wanted(min_size, max_size, required, macros.at_least("itemsets.count", "anchors.count", confidence)) }}
group by itemsets.size
