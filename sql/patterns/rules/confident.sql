{% import "patterns/macros.sql" as macros %}
-- The splits that are confident enough. Moving more items can only lower their confidence.
select splits.*
from {{ splits }} as splits
inner join {{ itemsets }} as antecedents on splits.antecedent_key = antecedents.key
{{ macros.where(macros.at_least("splits.count", "antecedents.count", confidence) if confidence.numerator.value) }}
{% if limit %}
-- A row past the limit is enough to refuse the run.
limit {{ limit }}
{% endif %}
