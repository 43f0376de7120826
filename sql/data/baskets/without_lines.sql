-- All other lines.
select lines.*
from {{ lines }} as lines
anti join {{ dropped }} as dropped
    on
        lines.basket = dropped.basket
{% if segmented %}
        and lines.segment is not distinct from dropped.segment
{% endif %}
{% if by_item %}
        and lines.item is not distinct from dropped.item
{% endif %}
