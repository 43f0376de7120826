-- Bring each point's distance up to date with the newest centre, in the trials that need more.
select
    distances.trial,
    distances.k,
    distances.id,
    distances.weight,
    distances.point,
    least(distances.distance, cast(array_distance(distances.point, centres.centre) as bigint)) as distance
from {{ distances }} as distances
inner join {{ centres }} as centres on distances.trial = centres.trial
where centres.cluster = {{ cluster }} and distances.k > {{ cluster + 1 }}
