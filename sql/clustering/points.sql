-- Place each row in the space, and merge rows that fall on one point.
{% from 'clustering/macros.sql' import axes, coordinates, point %}
with placed as (
    select
{{ coordinates(space) }}    from {{ table }} as source
)

select
    {{ axes(space.dimensions) }},
    hash({{ axes(space.dimensions) }}) as id,
    {{ point(space.dimensions) }} as point,
    count(*) as weight
from placed
group by {{ axes(space.dimensions) }}
