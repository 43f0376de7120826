-- What is typical of each cluster, the most telling first.
select
    cluster,
    column_name,
    description,
    share_inside,
    share_outside
from {{ profiles }}
order by cluster asc, share_inside - share_outside desc, predicate asc
