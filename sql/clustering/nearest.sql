{# A row's distance from its nearest centre, times a million. The last three digits are that centre's cluster, and the
   three before them settle ties. Training, predict and export all use this expression. #}
{% from 'clustering/macros.sql' import marked %}
{% set place %}

{% for coordinate in coordinates %}
    {{ coordinate }}{% if not loop.last %},{% endif +%}
{% endfor %}
{% endset %}
{% set nearest -%}
least(
{% for centre, cluster in centres %}
    {{ marked(dialect.distance("place", dialect.vector(centre | commas)), 1000 * loop.index + cluster, 1000000) }}{% if not loop.last or loop.first %},{% endif +%}
{% endfor %}
{% if centres | length == 1 %}
{# Spark's least takes two values or more. #}
    null
{% endif %}
)
{%- endset %}
{{ dialect.let("place", dialect.vector(place), nearest) }}
