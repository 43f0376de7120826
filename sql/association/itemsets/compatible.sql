{% import "association/macros.sql" as macros %}
-- For each slot of an anchor, the mask of the lower slots whose items make a frequent pair with its own.
with sibling_pairs as (
    select
        higher.anchor,
        higher.slot,
        higher.partner,
        lower.slot as lower_slot,
        lower.partner as lower_partner
    from {{ slots }} as higher
    inner join {{ slots }} as lower on higher.anchor = lower.anchor
    where lower.slot < higher.slot
)

select
    {% for word in words %}
    bit_or({{ macros.slot_bit("siblings.lower_slot", word) }}) as mask_{{ word }},
    {% endfor %}
    siblings.anchor,
    siblings.slot
from sibling_pairs as siblings
inner join {{ slots }} as pairs on siblings.partner = pairs.anchor and siblings.lower_partner = pairs.partner
group by siblings.anchor, siblings.slot
