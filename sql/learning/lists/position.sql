{# The position of the rule that decides a row. #}
{% from 'learning/macros.sql' import rule_position %}
{{ rule_position(predicates) }}
