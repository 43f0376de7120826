-- Predict each row's class from the first decision rule that fires on it.
{% from 'learning/macros.sql' import rule_position %}
with decided as (
    select
{% for column in columns or () %}
        source.{{ column | name }}{% if columns[column] != column %} as {{ columns[column] | name }}{% endif %},
{% else %}
        source.*,
{% endfor %}
        {{ rule_position(predicates) }} as rule_position
    from {{ table }} as source
)

select
{% for column in columns or () %}
    decided.{{ columns[column] | name }},
{% else %}
    decided.*,
{% endfor %}
    case decided.rule_position
{% for rule in rules %}
        when {{ loop.index }} then {{ rule.prediction }}
{% endfor %}
    end as prediction,
{% if columns %}
    decided.rule_position,
{% endif %}
    case decided.rule_position
{% for rule in rules %}
        when {{ loop.index }} then {{ rule.confidence }}
{% endfor %}
    end as confidence,
    case decided.rule_position
{% for rule in rules %}
        when {{ loop.index }} then {{ rule.probability }}
{% endfor %}
    end as probability
from decided
