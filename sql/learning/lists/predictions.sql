-- Predict each row's class from the first decision rule that fires on it.
{% from 'learning/macros.sql' import decided_columns, rule_position, source_columns %}
{% macro by_rule(answers) -%}
case decided.rule_position
{% for answer in answers %}
        when {{ loop.index }} then {{ answer }}
{% endfor %}
    end
{%- endmacro %}
with decided as (
    select
        {{ source_columns(columns) }}
        {{ rule_position(predicates) }} as rule_position
    from {{ table }} as source
)

select
    {{ decided_columns(columns) }}
    {{ by_rule(model.answers("prediction")) }} as prediction,
{% if columns %}
    decided.rule_position,
{% endif %}
    {{ by_rule(model.answers("confidence")) }} as confidence,
    {{ by_rule(model.answers("probability")) }} as probability
{%- for name, class in class_columns.items() %},
    {{ by_rule(model.chances(class)) }} as {{ name | name }}
{%- endfor +%}
from decided
