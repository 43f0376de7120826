-- One round of k-means in each trial: assign every point to its nearest centre, and move the centres to the means.
{% from 'clustering/macros.sql' import marked %}
with trials as (
    -- With a trial's centres side by side, finding the nearest needs no GROUP BY.
    select
        trial,
{% for cluster in range(k) %}
        any_value(centre) filter (where cluster = {{ cluster }}) as centre_{{ cluster }}{% if not loop.last %},{% endif +%}
{% endfor %}
    from {{ centres }}
    where trial in ({{ moving | commas }})
    group by trial
),

assigned as (
    -- `nearest` is the distance times k, plus the centre's number.
    select
        points.*,
        trials.trial,
        least(
{% for cluster in range(k) %}
            {{ marked("array_distance(points.point, trials.centre_" ~ cluster ~ ")", cluster, k) }}{% if not loop.last %},{% endif +%}
{% endfor %}
        ) as nearest
    from {{ points }} as points
    cross join trials
)

select
    trial,
    nearest % {{ k }} as cluster,
    array_value(
{% for axis in range(1, dimensions + 1) %}
        cast(sum(weight * x_{{ axis }}) / sum(weight) as float){% if not loop.last %},{% endif +%}
{% endfor %}
    ) as centre,
    sum(weight) as size,
    sum(cast(weight as hugeint) * ((nearest // {{ k }}) * (nearest // {{ k }}))) as inertia
from assigned
group by trial, cluster
{% if settled %}
union all
select *
from {{ centres }}
where trial in ({{ settled | commas }})
{% endif %}
