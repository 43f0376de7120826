-- Whether each column of floating-point numbers holds only whole ones, and each column of times only midnights.
select
{% for column, kind in columns.items() %}
{% if kind.is_floating %}
    bool_and({{ column | name }} = floor({{ column | name }}) and abs({{ column | name }}) < {{ 2 ** 53 }})
{%- else %}
    bool_and({{ column | name }} = date_trunc('day', {{ column | name }}))
{%- endif %} as fits_{{ loop.index }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ table }}
