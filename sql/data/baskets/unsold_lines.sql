-- How many lines were not sold.
select cast(sum(unsold_lines) as bigint) as line_count
from {{ table }}
