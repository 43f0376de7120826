{% import "association/macros.sql" as macros %}
-- Count each item's baskets{% if packing %}, and in packed sums the head items that they hold{% endif %}.
with {% include "association/baskets/occurrences.sql" %}


select
    {% if packing %}
    {{ macros.packed_sums(packing, "mask_0") }} as sums,
    {% endif %}
    anchor,
    cast(sum(weight) as bigint) as count
from head_occurrences
group by anchor
{% if baskets.has_tails %}
union all
select
    {% if packing %}
    {{ macros.packed_sums(packing, "mask_0", weighted=false) }} as sums,
    {% endif %}
    anchor,
    count(*) as count
from tail_occurrences
group by anchor
{% endif %}
