{% import "association/macros.sql" as macros %}
-- Level {{ size }}: count each itemset's candidates in the baskets of its parent, and keep the frequent ones.
{% if packing %}
{% set masks = dialect.list_of(words | each("mask_{}")) %}
with {% for name, table in (("basket_words", projected), ("candidate_words", candidates)) %}
{{ name|safe }} as (
    select
        *,
        {% if words | length > 1 %}
        {{ dialect.unnest_numbered(masks, words | length, "word", "mask") }}
        {% else %}
        0 as word,
        mask_0 as mask
        {% endif %}
    from {{ table }}
),

{% endfor %}
packed as (
    select
        {{ macros.lanes(packing, "mask") }}
        *
    from basket_words
    where mask <> 0
),

-- An itemset has many rows here, so packed sums count a whole word of its candidates at once.
summed as (
    select
        candidates.key,
        candidates.word,
        {{ macros.packed_sums(packing) }} as sums -- noqa: RF02
    from packed as baskets
    inner join candidate_words as candidates on baskets.class = candidates.parent and baskets.word = candidates.word
    where
        {{ words | each("(baskets.mask_{} & candidates.bit_{})", " | ") }} <> 0
        and baskets.mask & candidates.mask <> 0
        and candidates.mask <> 0
    group by candidates.key, candidates.word
),

counted as (
    select
        summed.key,
        siblings.key as sibling,
        {{ macros.unpacked(packing, "summed.sums", "siblings.slot % 63") }} as count
    from summed
    inner join {{ candidates }} as candidates on summed.key = candidates.key
    inner join {{ level }} as siblings
        on candidates.parent = siblings.parent and summed.word = {{ dialect.divide_whole("siblings.slot", 63) }}
    where {{ words | each("(candidates.mask_{} & siblings.bit_{})", " | ") }} <> 0
),
{% else %}
with holders as (
    select
        {% for word in words %}
        baskets.mask_{{ word }} & candidates.mask_{{ word }} as mask_{{ word }},
        {% endfor %}
        candidates.key,
        candidates.parent,
        baskets.weight
    from {{ projected }} as baskets
    inner join {{ candidates }} as candidates on baskets.class = candidates.parent
    where {{ words | each("(baskets.mask_{} & candidates.bit_{})", " | ") }} <> 0
),

counted as (
    select
        holders.key,
        siblings.key as sibling,
        cast(sum(holders.weight) as bigint) as count
    from holders
    inner join {{ level }} as siblings on holders.parent = siblings.parent
    where {{ words | each("(holders.mask_{} & siblings.bit_{})", " | ") }} <> 0
    group by holders.key, siblings.key
),
{% endif %}

frequent as (
    select *
    from counted
    where count >= {{ min_count }}
)

select
    {% for word in words %}
    siblings.bit_{{ word }},
    siblings.compatible_{{ word }},
    {% endfor %}
    {{ dialect.xor("parents.key", "siblings.item_key") }} as key,
    parents.key as parent,
    siblings.segment_id,
    siblings.anchor,
    siblings.slot,
    siblings.id,
    siblings.item_key,
    {{ dialect.append("parents.ids", "siblings.id") }} as ids,
    parents.roles | siblings.roles as roles,
    frequent.count,
    siblings.min_count
from frequent
inner join {{ level }} as siblings on frequent.sibling = siblings.key
inner join {{ candidates }} as parents on frequent.key = parents.key
where frequent.count >= siblings.min_count
{% if limit %}
-- A row past the limit is enough to refuse the run.
limit {{ limit }} -- noqa: AM09
{% endif %}
