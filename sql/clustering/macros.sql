{# The expressions that several steps share. Every sum is of integers, so that no order of rows can change it. #}

{# A number or date as a double. #}
{% macro as_double(column, family) -%}
cast({{ dialect.microseconds(column, family) if family in ('date', 'timestamp', 'timestamptz', 'time') else column }} as {{ dialect.double_type() }})
{%- endmacro %}

{# NaN and infinity count as missing. In SQL, NaN is above every number. #}
{% macro is_finite(number) %}abs({{ number }}) <= 1.7976931348623157e308{% endmacro %}

{% macro on_scale(number, knee) -%}
{% if knee %}sign({{ number }}) * ln(1 + abs({{ number }}) / {{ knee }}){% else %}{{ number }}{% endif %}
{%- endmacro %}

{% macro finite(feature) -%}
{% set number = as_double(("source." ~ feature.name | name) | safe, feature.family) %}
case when {{ is_finite(number) }} then {{ number }} end
{%- endmacro %}

{% macro measured(axis) %}{{ on_scale(finite(axis.feature), axis.knee) }}{% endmacro %}

{% macro axes(dimensions) -%}
{{ range(1, dimensions + 1) | each("x_{}") }}
{%- endmacro %}

{# The coordinates in one array. By way of a list, that takes a third of the time. #}
{% macro point(dimensions) -%}
cast([{{ axes(dimensions) }}] as float[{{ dimensions }}])
{%- endmacro %}

{# The distance times k, plus the centre's number. The least of these names the nearest centre, and settles ties. #}
{% macro marked(distance, number, k) -%}
{{ dialect.nearest_whole(distance) }} * {{ k }} + {{ number }}
{%- endmacro %}

{# A number in (0, 1] that depends on its arguments alone. #}
{% macro uniform(id, salt) -%}
(hash(hash({{ id }}, {{ salt }})) % 9007199254740992 + 1) / 9007199254740992
{%- endmacro %}
