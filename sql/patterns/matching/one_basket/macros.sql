{% from "data/macros.sql" import folded, loose %}
{# A name without what a caller may spell in another way. #}
{% macro compared(text, any_case) %}{{ folded(loose(text)) if any_case else loose(text) }}{% endmacro %}
