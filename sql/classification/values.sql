-- The values {% if values is defined %}that the rules name{% else %}of a column{% endif %}, as text.
{% if values is defined %}
select {{ dialect.unnest(dialect.list_of(values | commas)) }} as value
{% else %}
select cast({{ column }} as string) as value
from {{ table }} as source
{% endif %}
