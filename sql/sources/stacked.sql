-- The rows of every file, with the values of its partition folders.
{% for table, columns, partitions in parts %}
{% if not loop.first %}
union all
{% endif %}
select
{% for key, value in partitions.items() %}
    cast({{ value }} as varchar) as {{ key | name }},
{% endfor %}
{% for column, own in columns.items() %}
    {{ own | name }}{% if own != column %} as {{ column | name }}{% endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }}
{% endfor %}
