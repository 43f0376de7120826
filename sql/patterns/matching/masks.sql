{% import "patterns/macros.sql" as macros %}
-- Each itemset as its anchor and a mask of its other items.
select
    {% for word in words %}
    bit_or({{ macros.slot_bit("slots.slot", word) }}) as mask_{{ word }},
    {% endfor %}
    anchored.itemset,
    anchored.anchor
from {{ anchored }} as anchored
left join {{ slots }} as slots on anchored.anchor = slots.anchor and anchored.partner = slots.partner
group by anchored.itemset, anchored.anchor
