-- The scorecard: its rules, the weightiest first, and then the base.
{% from 'learning/macros.sql' import condition_rows, typed_conditions %}
with listed (position, conditions, predicate, points, covered) as (
    values
{% for rule in rules %}
        (
            {{ loop.index }},
            {{ condition_rows(rule) }},
            {{ predicates[loop.index0] }},
            {{ [rule.points, rule.covered] | commas }}
        ){% if not loop.last %},{% endif +%}
{% endfor %}
)

select
    position,
    {{ typed_conditions() }} as conditions,
    predicate,
    points,
    cast(covered as {{ count_type }}) as covered
from listed
order by position
