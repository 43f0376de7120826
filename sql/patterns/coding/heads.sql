-- Merge the baskets that hold the same head items. The weight says how many they were.
select
    {% if per_basket %}
    basket,
    {% endif %}
    first_code,
    head,
    count(*) as weight
from {{ baskets }}
group by all
