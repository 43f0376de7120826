-- A table with each column cast to the type that it is to have.
select
    * replace (
{% for column, type in types.items() %}
        cast({{ column | name }} as {{ type }}) as {{ column | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
    )
from {{ table }}
