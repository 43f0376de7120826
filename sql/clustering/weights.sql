-- Count the rows at each place, and find its squared distance from the origin.
{% from 'clustering/macros.sql' import axes, point %}
with points as (
    select
        hash({{ axes(dimensions) }}) as id,
        {{ point(dimensions) }} as point
    from {{ placed }}
)

select
    id,
    count(*) as weight,
    min(cast(array_inner_product(point, point) as bigint)) as square
from points
group by id
