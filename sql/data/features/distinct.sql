-- Count the distinct values of the columns that might be ids. Hashes keep long text out of memory.
select
{% for column in columns %}
    count(distinct hash(source.{{ column | name }})) filter (where source.{{ column | name }} is not null) as distinct_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }} as source
