-- A blank line is no basket.
select items
from {{ lines }}
where not is_blank
