-- The rule list, in order.
with listed (position, conditions, predicate, prediction, covered, correct, confidence, probability, class_counts) as (
    values
{% for rule in rules %}
        (
            {{ loop.index }},
            [
{% for condition in rule.conditions %}
                row({{ condition.column }}, {{ condition.operator }}, cast({{ condition.values }} as varchar[]), {{ condition.type }}){% if not loop.last %},{% endif +%}
{% endfor %}
            ],
            {{ predicates[loop.index0] }},
            {{ rule.prediction }},
            {{ [rule.covered, rule.correct, rule.confidence, rule.probability] | commas }},
            {{ rule.class_counts.values() | list }}
        ){% if not loop.last %},{% endif +%}
{% endfor %}
)

select
    position,
    cast(conditions as struct("column" varchar, "operator" varchar, "values" varchar[], "type" varchar)[]) as conditions,
    predicate,
    cast(prediction as {{ class_type }}) as prediction,
    cast(covered as bigint) as covered,
    cast(correct as bigint) as correct,
    cast(confidence as double) as confidence,
    cast(probability as double) as probability,
    cast(list_zip({{ rules[-1].class_counts | list }}, class_counts) as struct("class" {{ class_type }}, "count" bigint)[]) as class_counts
from listed
order by position
