{# What exported SQL needs of PostgreSQL. duckdb.sql says what each macro is for. #}

{% macro text_type() %}text{% endmacro %}

{% macro nearest_whole(number) %}cast({{ number|safe }} as bigint){% endmacro %}

{% macro microseconds(moment, family) %}extract(epoch from {{ moment|safe }}) * 1000000{% endmacro %}

{% macro vector(numbers) %}cast(array[{{ numbers|safe }}] as double precision[]){% endmacro %}

{% macro distance(one, other) %}(select sqrt(sum((x - y) * (x - y))) from unnest({{ one|safe }}, {{ other|safe }}) as axes (x, y)){% endmacro %}

{# Without the offset, the planner would copy the value to each of its uses. #}
{% macro let(name, value, expression) %}(select {{ expression|safe }} from (select {{ value|safe }} as {{ name|safe }} offset 0) as named){% endmacro %}

{% macro stripped(text, characters) %}btrim({{ text|safe }}, {{ characters|safe }}){% endmacro %}

{% macro composed(text) %}normalize({{ text|safe }}){% endmacro %}

{% macro double_type() %}double precision{% endmacro %}

{% macro list_without_nulls(values) %}array_remove(array[
{{ values|safe }}], null){% endmacro %}
