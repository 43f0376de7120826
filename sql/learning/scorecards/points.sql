{# A row's points. #}
{% from 'learning/scorecards/macros.sql' import total %}
{{ total(card, predicates) }}
