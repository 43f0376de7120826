-- A table with some columns cast to the types that they are to have.
select
    * replace (
{% for column, type in types.items() %}
        cast({{ column | name }} as {{ type }}) as {{ column | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
    )
from {{ table }}
