-- How many rules changed in each way.
select
    change,
    count(*) as rules
from {{ rules }}
group by change
