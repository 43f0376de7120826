{# One column, cleaned. Exported SQL holds this expression too, so it is spelled as PostgreSQL also takes it. #}
{% set text %}cast({{ column }} as {{ dialect.text_type() }}){% endset %}
{% if cleaning == "nan" %}
nullif({{ column }}, 'nan')
{% elif cleaning == "trim" %}
nullif(trim({{ text }}), '')
{% elif cleaning == "number" %}
nullif(cast(nullif(trim({{ text }}), '') as {{ dialect.double_type() }}), 'nan')
{% else %}
{% set spaced %}replace({{ text }}, chr(160), ' '){% endset %}
nullif({{ dialect.composed(dialect.stripped(spaced, "' ' || chr(9) || chr(10) || chr(13)")) }}, '')
{% endif %}
