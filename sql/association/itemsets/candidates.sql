-- Apriori's join and prune. An itemset's candidates add the last item of a frequent sibling (the join),
-- unless that item makes an infrequent pair with its own last item (the prune).
with siblings as (
    select
        {% for word in words %}
        bit_or(bit_{{ word }}) as mask_{{ word }},
        {% endfor %}
        parent
    from {{ level }}
    group by parent
),

joined as (
    select
        {% for word in words %}
        level.bit_{{ word }},
        siblings.mask_{{ word }} & level.compatible_{{ word }} as mask_{{ word }},
        {% endfor %}
        level.key,
        level.parent,
        level.anchor,
        level.ids,
        level.roles
    from {{ level }} as level
    inner join siblings on level.parent = siblings.parent
)

select *
from joined
where {{ words | each("mask_{}", " | ") }} <> 0
