{% import "patterns/macros.sql" as macros %}
{% set heads, rows = "packed_heads"|safe, "packed_baskets"|safe %}
-- Count the baskets of each item.{% if packing %} Packed sums count how many of them hold each head item too.{% endif +%}
with packed_heads as (
    select
        {% if packing %}
        {{ macros.lanes(packing, "head") }}
        {% endif %}
        *
    from {{ baskets.heads }}
),

{% if baskets.has_tails %}
packed_baskets as (
    select
        {% if baskets.full_weight %}
        {{ macros.evidence(baskets.full_weight) }} as weight,
        {% endif %}
        {% if packing %}
        {{ macros.lanes(packing, "head", weighted=baskets.full_weight) }}
        {% endif %}
        tail
    from {{ baskets.rows }}
),

{% endif %}
{% include "patterns/coding/occurrences.sql" %}


select
    {% if packing %}
    {{ macros.packed_sums(packing) }} as sums,
    {% endif %}
    anchor,
    cast(sum(weight) as bigint) as count
from head_occurrences
group by anchor
{% if baskets.has_tails %}
union all
select
    {% if packing %}
    {{ macros.packed_sums(packing) }} as sums,
    {% endif %}
    anchor,
    {{ ("cast(sum(weight) as bigint)" if baskets.full_weight else "count(*)")|safe }} as count
from tail_occurrences
group by anchor
{% endif %}
