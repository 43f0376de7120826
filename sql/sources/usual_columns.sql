-- The source without the index that pandas stored, and with times in microseconds.
select
{% for column, kind in columns.items() %}
    {% if kind == "TIMESTAMPTZ_NS" %}cast({{ column | name }} as timestamptz) as {% endif %}{{ column | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }}
