-- Greedy k-means++: draw candidates by their squared distance, and add the best to each trial's centres.
{% from 'clustering/macros.sql' import uniform %}
with drawn as (
    -- The lowest of these exponential variates are a weighted draw without replacement.
    select
        trial,
        unnest(min_by(id, -ln({{ uniform("id, trial" | safe, salt) }}) / weight / distance / distance, {{ candidates }})) as id
    from {{ distances }}
    where distance > 0
    group by trial
),

candidates as (
    select
        drawn.trial,
        drawn.id,
        points.point
    from drawn
    inner join {{ points }} as points on drawn.id = points.id
),

closer as (
    select
        candidates.trial,
        candidates.id,
        distances.weight,
        least(distances.distance, cast(array_distance(distances.point, candidates.point) as bigint)) as distance
    from {{ distances }} as distances
    inner join candidates on distances.trial = candidates.trial
),

best as (
    select
        trial,
        id
    from closer
    group by trial, id
    qualify row_number() over (partition by trial order by sum(cast(weight as hugeint) * (distance * distance)), id) = 1
)

select
    best.trial,
    {{ cluster }} as cluster,
    points.point as centre
from best
inner join {{ points }} as points on best.id = points.id
{% if centres %}
union all
select
    trial,
    cluster,
    centre
from {{ centres }}
{% endif %}
