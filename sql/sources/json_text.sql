-- A field that mixes numbers and strings becomes text.
{% macro as_text(column, kind) -%}
{% if kind == "JSON" %}json_extract_string({{ column | name }}, '$')
{%- else %}json_extract_string(to_json({{ column | name }}), '$[*]')
{%- endif %} as {{ column | name }}
{%- endmacro %}
select * replace ({% for column, kind in columns.items() %}{{ as_text(column, kind) }}{% if not loop.last %}, {% endif %}{% endfor %})
from {{ rows }}
