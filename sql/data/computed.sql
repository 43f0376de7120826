-- A user's expression, as a column.
{% if alone %}
select {{ expression }} as {{ name | name }}
{% else %}
select
    *,
    {{ expression }} as {{ name | name }}
{% endif %}
from {{ source }}
