-- Remove the rows that have no class: NULL, blank text or NaN.
delete from {{ table }} as source
where {% if family == 'text' %}coalesce(trim(cast(source.{{ target | name }} as varchar)), '') = ''
{%- elif family in ('float', 'double') %}coalesce(isnan(source.{{ target | name }}), true)
{%- else %}source.{{ target | name }} is null
{%- endif %}
