-- Count each pair of tail items.
select
    anchor,
    partner,
    {% if is_weighed %}
    cast(sum(cast(weight as double)) as bigint) as weight,
    {% endif %}
    count(*) as count
from {{ pairs }}
group by anchor, partner
having count(*) >= {{ min_count }}
