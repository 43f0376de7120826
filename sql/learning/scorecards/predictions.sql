-- Add up the points of the rules that fire on each row.
{% from 'learning/macros.sql' import decided_columns, source_columns %}
{% from 'learning/scorecards/macros.sql' import prediction, probability, reasons, total %}
with decided as (
    select
        {{ source_columns(columns) }}
        {{ total(model, predicates) | indent(8) }} as points,
        {{ reasons(model, predicates) | indent(8) }} as reasons
    from {{ table }} as source
)

select
    {{ decided_columns(columns) }}
{% if columns %}
    decided.points,
    decided.reasons,
{% endif %}
    {{ prediction(model, "decided.points") }} as prediction{% if not model.is_amount %},
    {{ probability("decided.points") }} as probability{% endif %}
{% for name, class in class_columns.items() %},
{% if class == model.positive %}
    {{ probability("decided.points") }} as {{ name | name }}
{%- else %}
    {{ model.share_of_rest(class) }} / (1 + exp(decided.points)) as {{ name | name }}
{%- endif %}
{% endfor +%}
from decided
