-- Find the geometric mean of each number's size, leaving out zeros, and its mean sign. Both are summed as integers.
{% from 'clustering/macros.sql' import finite %}
select
{% for axis in axes %}
    [
        exp(avg(cast(ln(abs(nullif({{ finite(axis.feature) }}, 0))) * {{ steps }} as bigint)) / {{ steps }}),
        avg(sign(nullif({{ finite(axis.feature) }}, 0)))
    ] as size_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }} as source
