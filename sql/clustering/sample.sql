-- Draw a weighted sample of about this size. Far points are drawn more often, since a few can make a cluster.
{% from 'clustering/macros.sql' import uniform %}
with spread as (
    select
        *,
        cast(array_inner_product(point, point) as bigint) as square
    from {{ points }}
),

totals as (
    select
        sum(weight) as total_weight,
        sum(cast(weight as hugeint) * cast(array_inner_product(point, point) as bigint)) as total_square
    from {{ points }}
),

chances as (
    select
        spread.*,
        least(1, {{ size / 2 }} * spread.weight * (1 / cast(totals.total_weight as double) + spread.square / cast(totals.total_square as double))) as chance
    from spread
    cross join totals
)

select * exclude (square, chance) replace (cast(weight / chance as bigint) as weight)
from chances
where {{ uniform("id" | safe, seed) }} <= chance
