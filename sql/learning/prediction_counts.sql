-- Count the rows by their prediction.
select
    prediction,
    count(*) as row_count
from {{ predictions }}
group by prediction
order by row_count desc, prediction asc
