{% macro blanks() -%}
' ' || chr(0) || chr(9) || chr(10) || chr(13) || chr(160)
{%- endmacro %}

{# Text without the blanks around it, with plain spaces and composed accents, and null if empty. Looking first is quicker than trimming all. #}
{% macro trimmed(value) -%}
{% set spaced %}replace({{ value }}, chr(160), ' '){% endset %}
{% set looked_at %}if({{ value }} < '!' or ascii(substring({{ value }}, -1)) < 33 or contains({{ value }}, chr(160)), nullif({{ dialect.stripped(spaced, blanks()) }}, ''), {{ value }}){% endset %}
{{ dialect.composed(looked_at) }}
{%- endmacro %}
