{# What exported SQL needs of PostgreSQL. duckdb.sql says what each macro is for. #}

{% macro text_type() %}text{% endmacro %}

{% macro stripped(text, characters) %}btrim({{ text|safe }}, {{ characters|safe }}){% endmacro %}

{% macro composed(text) %}normalize({{ text|safe }}){% endmacro %}
