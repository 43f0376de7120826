-- Give the places that were drawn their coordinates.
{% from 'clustering/macros.sql' import point %}
with places as (
    select distinct
        drawn.*,
        placed.*
    from {{ placed }} as placed
    inner join {{ drawn }} as drawn on drawn.id = hash({{ range(1, dimensions + 1) | each("placed.x_{}") }})
)

select
    *,
    {{ point(dimensions) }} as point
from places
