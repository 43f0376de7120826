-- The most lines in a sequence.
select coalesce(max(lines), 0) as lines
from {{ numbers }}
