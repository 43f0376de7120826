{% import "patterns/macros.sql" as macros %}
-- The slots of tail partners, with their bits.
select
    {% for word in words[1:] %}
    {{ macros.slot_bit("slots.slot", word) }} as bit_{{ word }},
    {% endfor %}
    slots.anchor,
    slots.partner
from {{ slots }} as slots
where slots.slot >= 63 and slots.anchor in (select parents.anchor from {{ parents }} as parents)
