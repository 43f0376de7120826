{% set heads, rows = baskets.heads, baskets.rows %}
-- Project the baskets on each anchor: keep those that hold it, as masks of its partners. Equal masks merge.
with {% include "patterns/coding/occurrences.sql" %},

occurrences as (
    select
        {% if per_basket %}
        basket,
        {% endif %}
        anchor,
        head & (bit - 1) as mask_0,
        weight
    from head_occurrences
    {% if baskets.has_tails %}
    union all
    select
        {% if per_basket %}
        basket,
        {% endif %}
        anchor,
        head as mask_0,
        1 as weight
    from tail_occurrences
    {% endif %}
),

{% if tail_slots %}
tails as (
    select
        {% if per_basket %}
        pairs.basket,
        {% endif %}
        {% for word in words[1:] %}
        bit_or(slots.bit_{{ word }}) as mask_{{ word }},
        {% endfor %}
        pairs.basket_row,
        pairs.anchor,
        pairs.head
    from {{ tail_pairs }} as pairs
    inner join {{ tail_slots }} as slots on pairs.anchor = slots.anchor and pairs.partner = slots.partner
    group by all
),

{% endif %}
masks as (
    select
        {% if per_basket %}
        basket,
        {% endif %}
        {% for word in words[1:] %}
        cast(0 as bigint) as mask_{{ word }},
        {% endfor %}
        mask_0,
        anchor,
        weight
    from occurrences
    {% if tail_slots %}
    union all
    -- A basket with tail partners adds its whole mask, and takes back the row above that lacks them.
    select
        {% if per_basket %}
        tails.basket,
        {% endif %}
        {% for word in words[1:] %}
        tails.mask_{{ word }} & changes.kept as mask_{{ word }},
        {% endfor %}
        tails.head as mask_0,
        tails.anchor,
        changes.weight
    from tails
    cross join (values (1, -1), (-1, 0)) as changes (weight, kept)
    {% endif %}
),

projected as (
    select
        {% if per_basket %}
        masks.basket,
        {% endif %}
        {% for word in words %}
        masks.mask_{{ word }} & parents.mask_{{ word }} as mask_{{ word }},
        {% endfor %}
        parents.parent,
        masks.weight
    from masks
    inner join {{ parents }} as parents on masks.anchor = parents.anchor
)

{% include "patterns/itemsets/projection/merge.sql" %}
