-- Each point's distance from the nearest centre that a variant has left.
with nearest as (
    select
        centres.trial,
        points.id,
        min(cast(array_distance(points.point, centres.centre) as bigint)) as distance
    from {{ points }} as points
    cross join {{ centres }} as centres
    where centres.trial in ({{ variants | commas }})
    group by centres.trial, points.id
)

select
    nearest.*,
    points.weight,
    points.point
from nearest
inner join {{ points }} as points on nearest.id = points.id
