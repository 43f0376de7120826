-- The centres that have members, from the one with most, each with its members' sum of squared distances.
with nearest as (
    select
        cluster % {{ k }} as centre,
        cluster // {{ k }} as distance
    from {{ assigned }}
)

select
    centre,
    sum(distance * distance) as inertia
from nearest
group by centre
order by count(*) desc, centre asc
