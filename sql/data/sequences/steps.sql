{% macro padded(list) %}if({{ dialect.length(list) }} > 0, {{ list }}, {{ dialect.list_of("null") }}){% endmacro %}
-- A row for each item of each list, with its place. An empty list keeps one row, so that its sequence counts.
with placed as (
    select
        {% for other in others %}
        {{ other | name }},
        {% endfor %}
        {{ dialect.unnest_in_order(padded(column | name), "step_number", "step_items") }}
    from {{ source }}
)

select
    {% for other in others %}
    {{ other | name }},
    {% endfor %}
    step_number,
    {{ dialect.unnest(padded("step_items"|safe)) if is_nested else "step_items"|safe }} as {{ column | name }}
from placed
