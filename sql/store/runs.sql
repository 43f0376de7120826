-- One row for each run: what it read, with which settings, and how much it found.
{% for row in rows %}
{% if not loop.first %}
union all by name
{% endif %}
select
{% for column, value in row.items() %}
{% if column in json_columns %}
    {{ dialect.json([value] | commas) }} as {{ column | name }}
{%- elif value is integer %}
    cast({{ value }} as bigint) as {{ column | name }}
{%- else %}
    {{ value }} as {{ column | name }}
{%- endif %}{% if not loop.last %},{% endif +%}
{% endfor %}
{% endfor %}
