-- Copy the source, which is read several times.
select
{% for column, name in names.items() %}
    source.{{ column | name }}{% if name != column %} as {{ name | name }}{% endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }} as source
