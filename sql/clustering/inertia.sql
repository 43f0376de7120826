-- Each trial's sum of squared distances, from the lowest.
select
    trial,
    sum(inertia) as total
from {{ centres }}
group by trial
order by total, trial
