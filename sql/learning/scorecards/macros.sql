{# A scorecard's outputs, in every dialect. #}

{% macro total(card, predicates) -%}
cast(
    {{ card.rules[-1].literal }}
{% for predicate in predicates %}
    + case when {{ predicate }} then {{ card.rules[loop.index0].literal }} else 0 end
{% endfor %}
    as {{ dialect.double_type() }}
)
{%- endmacro %}

{% macro probability(points) %}1 / (1 + exp(-{{ points|safe }})){% endmacro %}

{% macro prediction(card, points) -%}
{% if card.is_amount %}{{ points|safe }}
{%- else %}case when {{ points|safe }} > 0 then {{ card.positive }} else {{ card.negative }} end
{%- endif %}
{%- endmacro %}

{# The rules are stored with the weightiest first. #}
{% macro reasons(card, predicates) -%}
{% set texts %}
{% for predicate in predicates %}
    case when {{ predicate }} then {{ card.rules[loop.index0].text() }} end{% if not loop.last %},{% endif +%}
{% else %}
    cast(null as {{ dialect.text_type() }})
{% endfor %}
{% endset %}
{{ dialect.list_without_nulls(texts) }}
{%- endmacro %}
