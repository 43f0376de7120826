-- The values of a column, as text.
select cast({{ column }} as string) as value
from {{ table }} as source
