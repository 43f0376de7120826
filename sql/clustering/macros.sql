{# The expressions that several steps share. Every sum is of integers, so that no order of rows can change it. #}
{% from 'learning/macros.sql' import as_text, on_axis %}

{# A number or date as a double. NaN and infinity count as missing. #}
{% macro finite(feature) -%}
case when isfinite(cast({{ on_axis(feature) }} as double)) then cast({{ on_axis(feature) }} as double) end
{%- endmacro %}

{% macro measured(axis) -%}
{% if axis.knee %}sign({{ finite(axis.feature) }}) * ln(1 + abs({{ finite(axis.feature) }}) / {{ axis.knee }})
{%- else %}{{ finite(axis.feature) }}
{%- endif %}
{%- endmacro %}

{# A row's place, as the integer columns x_1, x_2 and so on. A missing number lies at the mean. #}
{% macro coordinates(space, margin) -%}
{% for axis in space.numbers %}
coalesce(cast(({{ measured(axis) }} - {{ axis.mean }}) / {{ axis.deviation }} * {{ space.unit }} as integer), 0) as x_{{ loop.index }}{% if not loop.last or space.indicators %},
{{ margin | safe }}{% endif %}
{% endfor %}
{% for feature, value in space.indicators %}
case when {{ as_text(feature) }} is not distinct from {{ value }} then {{ space.unit }} else 0 end as x_{{ space.numbers | length + loop.index }}{% if not loop.last %},
{{ margin | safe }}{% endif %}
{% endfor %}
{% if not space.features %}0 as x_1{% endif %}
{%- endmacro %}

{% macro axes(dimensions) -%}
{{ range(1, dimensions + 1) | each("x_{}") }}
{%- endmacro %}

{# The coordinates in one array. By way of a list, that takes a third of the time. #}
{% macro point(dimensions) -%}
cast([{{ axes(dimensions) }}] as float[{{ dimensions }}])
{%- endmacro %}

{# The distance times k, plus the centre's number. The least of these names the nearest centre, and settles ties. #}
{% macro marked_distance(centre, number, k) -%}
cast(array_distance(points.point, {{ centre }}) as bigint) * {{ k }} + {{ number }}
{%- endmacro %}

{# A number in (0, 1] that depends on its arguments alone. #}
{% macro uniform(id, salt) -%}
(hash(hash({{ id }}, {{ salt }})) % 9007199254740992 + 1) / 9007199254740992
{%- endmacro %}
