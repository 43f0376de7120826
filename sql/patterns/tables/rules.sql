{% import "patterns/macros.sql" as macros %}
-- Rules and their measures. Each is one division of whole numbers, so equal ratios give equal values.
select
    {% if segmented %}
    segment,
    {% endif %}
    antecedent,
    consequent,
    count,
    antecedent_count,
    consequent_count,
    count / baskets as support,
    count / nullif(antecedent_count, 0) as confidence,
    count * baskets / nullif(antecedent_count * consequent_count, 0) as lift,
    (count * baskets - antecedent_count * consequent_count) / (baskets * baskets) as leverage,
    {{ macros.unbounded("antecedent_count * (baskets - consequent_count)", "baskets * (antecedent_count - count)") }} as conviction{{ extras | each(",\n    {}", "") }}
from {{ rules }}
