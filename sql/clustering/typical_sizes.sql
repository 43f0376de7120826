-- Find the geometric mean of each number's size, leaving out zeros. The logarithms are summed as integers.
{% from 'clustering/macros.sql' import finite %}
select
    [
{% for axis in axes %}
        exp(avg(cast(ln(abs(nullif({{ finite(axis.feature) }}, 0))) * {{ steps }} as bigint)) / {{ steps }}){% if not loop.last %},{% endif +%}
{% endfor %}
    ] as sizes
from {{ table }} as source
