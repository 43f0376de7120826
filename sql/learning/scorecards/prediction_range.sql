-- Sum up the predicted amounts.
select
    min(prediction) as lowest,
    avg(prediction) as mean,
    max(prediction) as highest
from {{ predictions }}
