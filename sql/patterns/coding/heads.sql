-- Merge the baskets that hold the same head items.
select
    {% for column in carried %}
    {{ column }},
    {% endfor %}
    first_code,
    head,
    count(*) as weight
from {{ baskets }}
group by all
