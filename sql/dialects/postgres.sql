{# What exported SQL needs of PostgreSQL. duckdb.sql says what each macro is for. #}

{% macro text_type() %}text{% endmacro %}

{% macro stripped(text, characters) %}btrim({{ text|safe }}, {{ characters|safe }}){% endmacro %}

{% macro composed(text) %}normalize({{ text|safe }}){% endmacro %}

{% macro double_type() %}double precision{% endmacro %}

{% macro list_without_nulls(values) %}array_remove(array[
{{ values|safe }}], null){% endmacro %}
