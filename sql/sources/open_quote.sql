-- The first line with a quote that is not closed.
select min(rowid) + 1 as line_number
from {{ lines }}
where has_open_quote
