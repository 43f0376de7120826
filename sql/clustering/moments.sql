-- Sum the first three powers of each number, counted in whole steps from its lowest value.
{% from 'clustering/macros.sql' import measured %}
with stepped as (
    select
{% for axis in axes %}
        cast(({{ measured(axis) }} - {{ axis.low }}) / {{ axis.high - axis.low }} * {{ steps }} as bigint) as steps_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
    from {{ table }} as source
)

select
{% for axis in axes %}
{% set n = loop.index %}
    [count(steps_{{ n }}), sum(steps_{{ n }}), sum(steps_{{ n }} * steps_{{ n }}), sum(steps_{{ n }} * steps_{{ n }} * steps_{{ n }})] as sums_{{ n }}{% if not loop.last %},{% endif +%}
{% endfor %}
from stepped
