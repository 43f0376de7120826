-- The lines of the baskets that start {{ ("at the cut or later" if is_later else "before the cut, as far as that")|safe }}.
with chosen as (
    select
        starts.*,
        cut.start as cut
    from {{ starts }} as starts
    cross join {{ cut }} as cut
    where starts.start {{ (">=" if is_later else "<")|safe }} cut.start
)

select lines.*
from {{ lines }} as lines
inner join chosen
    on
        lines.basket = chosen.basket
        {% if segmented %}
        and lines.segment is not distinct from chosen.segment
        {% endif %}
{% if is_timed and not is_later %}
where (lines.time >= chosen.cut) is not true
{% endif %}
