{# The expressions that several steps share. Every sum is of integers, so that no order of rows can change it. #}
{% from 'classification/macros.sql' import as_text, on_axis %}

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
{% macro coordinates(space) -%}
{% for axis in space.numbers %}
        coalesce(cast(({{ measured(axis) }} - {{ axis.mean }}) / {{ axis.deviation }} * {{ space.unit }} as integer), 0) as x_{{ loop.index }}{% if not loop.last or space.indicators %},{% endif +%}
{% endfor %}
{% for feature, value in space.indicators %}
        case when {{ as_text(feature) }} is not distinct from {{ value }} then {{ space.unit }} else 0 end as x_{{ space.numbers | length + loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
{%- endmacro %}

{% macro axes(dimensions) -%}
{% for axis in range(1, dimensions + 1) %}x_{{ axis }}{% if not loop.last %}, {% endif %}{% endfor %}
{%- endmacro %}

{% macro point(dimensions) -%}
array_value({% for axis in range(1, dimensions + 1) %}cast(x_{{ axis }} as float){% if not loop.last %}, {% endif %}{% endfor %})
{%- endmacro %}

{# A row per trial, with its centres side by side: finding the nearest then needs no GROUP BY. #}
{% macro side_by_side(centres, k, trials) -%}
select
        trial,
{% for cluster in range(k) %}
        any_value(centre) filter (where cluster = {{ cluster }}) as centre_{{ cluster }}{% if not loop.last %},{% endif +%}
{% endfor %}
    from {{ centres }}
    where trial in ({{ trials | commas }})
    group by trial
{%- endmacro %}

{# The distance to the nearest centre times k, plus that centre's number, which also settles ties. #}
{% macro nearest(k) -%}
least(
{% for cluster in range(k) %}
            cast(array_distance(points.point, trials.centre_{{ cluster }}) as bigint) * {{ k }} + {{ cluster }}{% if not loop.last %},{% endif +%}
{% endfor %}
        )
{%- endmacro %}

{# A number in (0, 1] that depends on its arguments alone. #}
{% macro uniform(id, salt) -%}
(hash(hash({{ id }}, {{ salt }})) % 9007199254740992 + 1) / 9007199254740992
{%- endmacro %}
