-- The rule list, in order.
{% from 'learning/macros.sql' import condition_rows, typed_conditions %}
with listed (position, conditions, predicate, prediction, covered, correct, confidence, probability, class_counts) as (
    values
{% for rule in rules %}
        (
            {{ loop.index }},
            {{ condition_rows(rule) }},
            {{ predicates[loop.index0] }},
            {{ rule.prediction }},
            {{ [rule.covered, rule.correct, rule.confidence, rule.probability] | commas }},
            {{ rule.class_counts.values() | list }}
        ){% if not loop.last %},{% endif +%}
{% endfor %}
)

select
    position,
    {{ typed_conditions() }} as conditions,
    predicate,
    cast(prediction as {{ class_type }}) as prediction,
    cast(covered as {{ count_type }}) as covered,
    cast(correct as {{ count_type }}) as correct,
    cast(confidence as double) as confidence,
    cast(probability as double) as probability,
    cast(list_zip({{ rules[-1].class_counts | list }}, class_counts) as struct("class" {{ class_type }}, "count" {{ count_type }})[]) as class_counts
from listed
order by position
