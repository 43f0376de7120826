{# A rule as a condition on the coded examples. #}
{% from 'learning/macros.sql' import fires %}
{{ fires(rule) }}
