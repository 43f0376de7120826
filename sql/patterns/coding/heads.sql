{% import "patterns/macros.sql" as macros %}
-- Merge the baskets that hold the same head items. The weight says how {{ ("much evidence" if full_weight else "many")|safe }} they were.
select
    {% if per_basket %}
    basket,
    {% endif %}
    first_code,
    head,
    {% if full_weight %}
    cast(sum({{ macros.evidence(full_weight) }}) as bigint) as weight
    {% else %}
    count(*) as weight
    {% endif %}
from {{ baskets }}
group by all
