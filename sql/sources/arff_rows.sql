-- A column for each attribute. Nominal values stay text, even if they are digits.
select
{% for attribute in attributes %}
{% if attribute.kind == "number" %}
    cast(cells[{{ loop.index }}] as {% if loop.index in fractional %}double{% else %}bigint{% endif %})
{%- elif attribute.kind == "date" and "%M" in attribute.date_format %}
    strptime(cells[{{ loop.index }}], {{ attribute.date_format }})
{%- elif attribute.kind == "date" %}
    cast(strptime(cells[{{ loop.index }}], {{ attribute.date_format }}) as date)
{%- else %}
    cells[{{ loop.index }}]
{%- endif %} as {{ attribute.name | name }}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ cells }}
