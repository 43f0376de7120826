-- The tail pairs that fall in a busy cell.
select * {{ dialect.all_but("first_cell, cell") }}
from {{ tail_pairs }}
where cell in (select busy.cell from {{ busy_cells }} as busy)
