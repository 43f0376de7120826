-- Count each pair of tail items.
select
    anchor,
    partner,
    {% if is_weighed %}
    cast(sum(weight) as bigint) as weight,
    {% endif %}
    count(*) as count
from {{ pairs }}
group by anchor, partner
