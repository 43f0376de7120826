{# An extension can be frequent only if it is so without its first item. That pattern is its suffix, a row of `suffixes`. #}
{% macro is_suffix(parent_suffix, extension, size) -%}
{{ parent_suffix|safe }} = suffixes.parent and {{ extension|safe }}.item = suffixes.item
{%- if size > 2 %} and {{ extension|safe }}.is_new_step = suffixes.is_new_step{% endif %}
{%- endmacro %}
