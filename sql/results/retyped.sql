-- A table that came through Arrow, with the types that it had before.
select
{% for column, type in types.items() %}
    cast({{ column | name }} as {{ type }}) as {{ column | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }}
