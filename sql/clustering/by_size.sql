-- The centres that have members, from the one with most, each with its members' sum of squared distances.
with nearest as (
    select
        cluster % 1000 as centre,
        cluster // 1000000 as distance
    from {{ assigned }}
)

select
    centre,
    sum(distance * distance) as inertia
from nearest
group by centre
order by count(*) desc, centre asc
