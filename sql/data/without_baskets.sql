-- The lines of all other baskets.
select lines.*
from {{ lines }} as lines
anti join {{ baskets }} as dropped
    on
        lines.basket = dropped.basket
{% if by %}
        and lines.segment is not distinct from dropped.segment
{% endif %}
