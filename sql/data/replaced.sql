-- The source, with some of its columns changed.
select
{% for column, value in columns.items() %}
    {%+ if value != column | name %}{{ value }} as {% endif %}{{ column | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ source }}
