-- Find each row's nearest centre. For now, `cluster` is the distance times k, plus that centre's number.
{% from 'clustering/macros.sql' import coordinates, marked_distance, point %}
with placed as (
    select
{% for column in columns %}
        source.{{ column | name }} as column_{{ loop.index }},
{% endfor %}
        {{ coordinates(space, "        ") }}
    from {{ table }} as source
),

points as (
    select
        *,
        {{ point(space.dimensions) }} as point
    from placed
)

select
{% for column in columns %}
    points.column_{{ loop.index }} as {{ column | name }},
{% endfor %}
    least(
{% for centre in centres %}
        {% set spelled %}cast({{ centre }} as float[{{ space.dimensions }}]){% endset %}
        {{ marked_distance(spelled, loop.index0, loop.length) }}{% if not loop.last %},{% endif +%}
{% endfor %}
    ) as cluster
from points
