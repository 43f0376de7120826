-- The tail pairs that fall in a busy cell.
select pairs.*
from {{ tail_pairs }} as pairs
where pairs.anchor * {{ width }} + (pairs.anchor - pairs.partner) % {{ width }} in (select busy.cell from {{ busy_cells }} as busy)
