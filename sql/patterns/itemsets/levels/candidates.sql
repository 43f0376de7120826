{% import "patterns/macros.sql" as macros %}
-- Apriori's join and prune. An itemset's candidates add the last item of a frequent sibling (the join),
-- unless that item makes an infrequent pair with its own last item (the prune).
with siblings as (
    select
        {% for word in words %}
        bit_or({{ macros.last_bit("level", word, words) }}) as mask_{{ word }},
        {% endfor %}
        level.parent
    from {{ level }} as level
    group by level.parent
),

joined as (
    select
        {% for word in words %}
        siblings.mask_{{ word }} & level.compatible_{{ word }} as mask_{{ word }},
        {% endfor %}
        level.word,
        level.bit,
        level.key,
        level.parent,
        level.anchor,
        level.ids,
        level.constraints_met
    from {{ level }} as level
    inner join siblings on level.parent = siblings.parent
)

select *
from joined
where {{ words | each("mask_{}", " | ") }} <> 0
