-- The centres that have members, from the one with most, each with its members' sum of squared distances.
select
    cluster % {{ k }} as centre,
    sum((cluster // {{ k }}) * (cluster // {{ k }})) as inertia
from {{ assigned }}
group by 1
order by count(*) desc, cluster % {{ k }} asc
