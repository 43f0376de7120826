{% import "association/macros.sql" as macros %}
-- Level {{ size }}: count the candidates in their grandparents' baskets, and keep the frequent ones.
with holders as (
    select
        {% for word in words %}
        baskets.mask_{{ word }} & candidates.mask_{{ word }} as mask_{{ word }},
        {% endfor %}
        candidates.key,
        baskets.weight
    from {{ projected }} as baskets
    inner join {{ candidates }} as candidates on baskets.class = candidates.parent
    where
        {{ words | each("(baskets.mask_{} & candidates.bit_{})", " | ") }} <> 0
        and {{ words | each("(baskets.mask_{} & candidates.mask_{})", " | ") }} <> 0
),

summed as (
    select
        key,
        {{ macros.packed_sums(packing, "mask", "weight") }} as sums
    from holders
    group by key
),

counted as (
    select
        {{ macros.toggled("parents.key", "siblings.id") }} as key,
        parents.key as parent,
        parents.segment_id,
        parents.anchor,
        siblings.slot,
        siblings.id,
        parents.ids as parent_ids,
        parents.roles | siblings.roles as roles,
        {{ macros.unpacked(packing, "summed.sums", "siblings.slot") }} as count,
        parents.min_count
    from summed
    inner join {{ candidates }} as parents on summed.key = parents.key
    inner join {{ level }} as siblings on parents.parent = siblings.parent
    where siblings.slot < parents.slot
)

select
    key,
    parent,
    segment_id,
    anchor,
    slot,
    id,
    {{ dialect.append("parent_ids", "id") }} as ids,
    roles,
    count,
    min_count
from counted
where count >= min_count
{% if limit %}
limit {{ limit }}
{% endif %}
