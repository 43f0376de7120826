-- Remove the rows that have no class: NULL, blank text or NaN.
{% from 'learning/macros.sql' import has_no_class %}
delete from {{ table }} as source
where {{ has_no_class(target, family) }}
