-- Find the range of each number.
{% from 'clustering/macros.sql' import measured %}
with measures as (
    select
{% for axis in axes %}
        {{ measured(axis) }} as value_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
    from {{ table }} as source
)

select
{% for axis in axes %}
    [min(value_{{ loop.index }}), max(value_{{ loop.index }})] as range_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from measures
