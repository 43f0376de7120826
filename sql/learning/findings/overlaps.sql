-- For each earlier group: how much of the rows of either this one shares with it, or with the rows that it lacks.
with marked as (
    select
{% for other in earlier %}
        coalesce({{ other }}, false) as is_in_{{ loop.index }},
{% endfor %}
        coalesce({{ predicate }}, false) as is_inside
    from {{ table }} as source
)

select
{% for other in earlier %}
{% set flag %}is_in_{{ loop.index }}{% endset %}
    greatest(
        count_if(is_inside and {{ flag }}) / count_if(is_inside or {{ flag }}),
        -- Any two large groups share much of each other's rest, so a mirror image must be closer.
        pow(count_if(is_inside and not {{ flag }}) / count_if(is_inside or not {{ flag }}), 3)
    ) as overlap_{{ loop.index }}{{ ("" if loop.last else ",")|safe }}
{% endfor %}
from marked
