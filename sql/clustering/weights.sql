-- Count the rows at each place, and find its squared distance from the origin.
{% from 'clustering/macros.sql' import axes %}
with points as (
    select
        hash({{ axes(dimensions) }}) as id,
        {# The brackets keep a long sum within the engine's limit on depth. #}
        {%+ for some in range(1, dimensions + 1) | batch(50) %}({{ some | each("cast(x_{} as double) * x_{}", " + ") }}){% if not loop.last %} + {% endif %}{% endfor %} as square
    from {{ placed }}
)

select
    id,
    count(*) as weight,
    min(cast(square as bigint)) as square
from points
group by id
