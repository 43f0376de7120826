-- Files that were joined end to end repeat their header. Count those rows, or keep the others.
{% set first = header | first %}
{% set is_header %}
contains({{ first | name }}, {{ header[first] }}) and list_transform([{{ header | map("name") | commas }}], lambda cell: trim(cell, ' ' || chr(65279))) = {{ header.values() | list }}
{%- endset %}
{% if counting %}
select count(*) as repeats
from {{ table }}
where {{ is_header }}
{% else %}
select *
from {{ table }}
where ({{ is_header }}) is not true
{% endif %}
