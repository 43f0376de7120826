-- Merge every class but one.
select * replace (cast(case when label = {{ label }} then label else {{ rest }} end as smallint) as label)
from {{ examples }}
