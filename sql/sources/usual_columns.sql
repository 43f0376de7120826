-- The source without the index that pandas stored, and with times in microseconds.
select
{% for column, kind in columns.items() %}
{% if kind == "TIMESTAMPTZ_NS" %}
    cast({{ column | name }} as timestamptz) as {{ column | name }}
{%- else %}
    {{ column | name }}
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }}
