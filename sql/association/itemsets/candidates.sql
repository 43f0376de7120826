{% import "association/macros.sql" as macros %}
-- Apriori's join and prune. An itemset's candidates add the last item of a frequent sibling (the join),
-- unless that item makes an infrequent pair with its own last item (the prune).
with siblings as (
    select
        {% for word in words %}
        bit_or({{ macros.slot_bit("slot", word) }}) as mask_{{ word }},
        {% endfor %}
        parent
    from {{ level }}
    group by parent
),

joined as (
    select
        {% for word in words %}
        {{ macros.slot_bit("level.slot", word) }} as bit_{{ word }},
        siblings.mask_{{ word }} & compatible.mask_{{ word }} as mask_{{ word }},
        {% endfor %}
        level.*
    from {{ level }} as level
    inner join siblings on level.parent = siblings.parent
    inner join {{ compatible }} as compatible on level.anchor = compatible.anchor and level.slot = compatible.slot
)

select *
from joined
where {{ words | each("mask_{}", " | ") }} <> 0
