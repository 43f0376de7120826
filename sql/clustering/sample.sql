-- Draw a weighted sample of about this size. Far and rare points are drawn more often, since a few can make a cluster.
{% from 'clustering/macros.sql' import uniform %}
with totals as (
    select
        count(*) as points,
        sum(weight) as weight,
        sum(cast(weight as hugeint) * square) as square
    from {{ points }}
),

chances as (
    select
        points.*,
        least(1, {{ size }} * (
            0.1e0 / totals.points
            + 0.45e0 * points.weight / cast(totals.weight as double)
            + 0.45e0 * points.weight * points.square / cast(totals.square as double)
        )) as chance
    from {{ points }} as points
    cross join totals
)

select * exclude (chance) replace (cast(weight / chance as bigint) as weight)
from chances
where {{ uniform("id" | safe, salt) }} <= chance
