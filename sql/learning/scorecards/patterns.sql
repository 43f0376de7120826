-- Group the rows by the rules that fire on them, which is all that fitting the points needs to know.
-- The base has the number 0, and fires on every row.
{% from 'learning/macros.sql' import rounded %}
{% set weighted %}{{ weight }} * {{ outcome }}{% endset %}
with tested as (
    select
{% for predicate in predicates %}
        case when {{ predicate }} then {{ loop.index }} end as rule_{{ loop.index }},
{% endfor %}
        0 as rule_0,
        {{ weight }} as weight,
        {{ rounded(weighted, weights) }} as outcome
    from {{ table }} as source
)

select
    list_filter([{{ range(predicates | length + 1) | each("rule_{}") }}], lambda number: number is not null) as fired,
    cast(sum(weight) as double) as weight,
    sum(outcome) as outcome
from tested
group by {{ range(predicates | length + 1) | each("rule_{}") }}
