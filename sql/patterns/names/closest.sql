{# The end of both searches for names: keep each name's closest rows of `matches`. #}
ranked as (
    select
        *,
        min(distance) over (partition by name) as least_distance
    from matches
)

select distinct
    name,
    item
from ranked
where distance = least_distance
