{# A row's whole-numbered place on the axis of a number or date. A missing value lies at the mean. #}
{% from 'clustering/macros.sql' import as_double, is_finite, on_scale %}
{% set number = as_double(column, scale.type) %}
{% set bounded %}least(greatest({{ on_scale(number, scale.knee) }}, {{ scale.bounds[0] }}), {{ scale.bounds[1] }}){% endset %}
{% set steps %}({{ bounded }} - {{ scale.mean }}) / {{ scale.deviation }} * {{ unit }}{% endset %}
case when {{ is_finite(number) }} then {{ dialect.nearest_whole(steps) }} else 0 end
