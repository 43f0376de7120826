-- The rows and the sum of the values: of a group and of all rows, first outside the baseline and then in it.
with marked as (
    select
        coalesce({{ predicate }}, false) as is_inside,
        source.sqlrules_is_baseline as is_baseline,
        {% if weights.column %}
        cast(source.{{ weights.column | name }} as double) as weight,
        {% else %}
        1 as weight,
        {% endif %}
        source.sqlrules_value as amount
    from {{ table }} as source
)

select
{% for side in ["is_inside and not is_baseline", "not is_baseline", "is_inside and is_baseline", "is_baseline"] %}
    sum(weight) filter (where {{ side|safe }}) as rows_{{ loop.index }},
    fsum(weight * amount) filter (where {{ side|safe }}) as total_{{ loop.index }}{{ ("" if loop.last else ",")|safe }}
{% endfor %}
from marked
