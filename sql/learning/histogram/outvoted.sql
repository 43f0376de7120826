-- Count the rows that were given the class of their equals.
select count(*) as row_count
from {{ examples }}
where label <> own_label
