-- The most steps in a sequence of this batch.
select coalesce(-min(step), 0) as steps
from {{ events }}
