-- A user's expression, as a column.
select
{% if not alone %}
    *,
{% endif %}
    {{ expression }} as {{ name | name }}
from {{ source }}
