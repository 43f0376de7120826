-- The tail pairs that fall in a busy cell.
select
    anchor,
    {% if is_weighed %}
    weight,
    {% endif %}
    partner
from {{ tail_pairs }}
where cell in (select busy.cell from {{ busy_cells }} as busy)
