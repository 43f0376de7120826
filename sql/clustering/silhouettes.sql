-- Each trial's mean silhouette. A point's distance to a cluster is the root mean square of those to its members.
with reaches as (
    select
        centres.trial,
        centres.cluster,
        centres.size,
        points.id,
        points.weight,
        array_distance(points.point, centres.centre) as distance,
        sqrt(distance * distance + centres.inertia / centres.size) as reach
    from {{ points }} as points
    cross join {{ centres }} as centres
    where centres.trial in ({{ trials | commas }})
),

ranked as (
    select
        *,
        row_number() over (partition by trial, id order by distance, cluster) = 1 as is_own
    from reaches
),

sides as (
    select
        trial,
        weight,
        min(size) filter (where is_own) as size,
        min(reach) filter (where is_own) as own,
        min(reach) filter (where not is_own) as other
    from ranked
    group by trial, id, weight
)

select
    trial,
    sum(weight * cast(case when size > 1 and other > 0 then (other - own) / greatest(own, other) else 0 end * 1048576 as bigint))
    / sum(weight) / 1048576 as silhouette
from sides
group by trial
