-- A field that mixes numbers and strings becomes text.
select
{% for column, kind in columns.items() %}
{% if kind == "JSON" %}
    json_extract_string({{ column | name }}, '$') as {{ column | name }}
{%- elif kind == "JSON[]" %}
    json_extract_string(to_json({{ column | name }}), '$[*]') as {{ column | name }}
{%- else %}
    {{ column | name }}
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
from {{ rows }}
