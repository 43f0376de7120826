-- Find how coarse each number is: the gap between its commonest value and the nearest other one.
with stacked as (
    select
        weight,
        unnest(range({{ numbers }})) as axis,
        unnest([{{ range(1, numbers + 1) | each("x_{}") }}]) as coordinate
    from {{ points }}
),

gaps as (
    -- Missing values lie at zero.
    select
        axis,
        sum(weight) as row_count,
        least(coordinate - lag(coordinate) over along, lead(coordinate) over along - coordinate) as gap
    from stacked
    where coordinate <> 0
    group by axis, coordinate
    window along as (partition by axis order by coordinate)
)

select
    axis,
    first(gap order by row_count desc, gap asc) as step
from gaps
where gap is not null
group by axis
