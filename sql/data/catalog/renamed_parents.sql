-- The parents that took their column's name.
select distinct parent
from {{ parents }}
where is_renamed
order by parent
