{# The rows of evidence that a source's row counts for. #}
{% from 'learning/macros.sql' import weight_of %}
{{ weight_of(weights) }}
