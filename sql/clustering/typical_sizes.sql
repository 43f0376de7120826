-- Find the geometric mean of each number's size, leaving out zeros.
{% from 'clustering/macros.sql' import finite %}
select
{% for axis in axes %}
    exp(avg(cast(ln(abs(nullif({{ finite(axis.feature) }}, 0))) * 1048576 as bigint)) / 1048576) as size_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }} as source
