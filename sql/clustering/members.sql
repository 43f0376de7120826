-- Give each row the number of its nearest centre.
{% from 'clustering/macros.sql' import coordinates, nearest, point, side_by_side %}
with trials as (
    {{ side_by_side(fit.centres, fit.k, [fit.trial]) }}
),

placed as (
    select
{% for column in columns %}
        source.{{ column | name }} as column_{{ loop.index }},
{% endfor %}
{{ coordinates(space) }}    from {{ table }} as source
),

points as (
    select
        *,
        {{ point(space.dimensions) }} as point
    from placed
),

assigned as (
    select
        points.*,
        {{ nearest(fit.k) }} as nearest
    from points
    cross join trials
)

select
{% for column in columns %}
    column_{{ loop.index }} as {{ column | name }},
{% endfor %}
    list_position({{ fit.by_size }}, nearest % {{ fit.k }}) as cluster
from assigned
