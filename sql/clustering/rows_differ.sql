-- Whether any two rows differ.
select count(distinct hash(*columns(*))) > 1 as rows_differ
from {{ table }}
