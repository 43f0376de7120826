-- Add a column to the source's, with what the expression says of each row's nearest centre.
select
{% for column in columns or () %}
    source.{{ column | name }}{% if columns[column] != column %} as {{ columns[column] | name }}{% endif %},
{% else %}
    source.*,
{% endfor %}
    {{ nearest }} as {{ added | safe }}
from {{ table }} as source
