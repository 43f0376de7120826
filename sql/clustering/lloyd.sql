-- One round of k-means in each trial: assign every point to its nearest centre, and move the centres to the means.
{% from 'clustering/macros.sql' import nearest, side_by_side %}
with trials as (
    {{ side_by_side(centres, k, moving) }}
),

assigned as (
    select
        points.*,
        trials.trial,
        {{ nearest(k) }} as nearest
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
