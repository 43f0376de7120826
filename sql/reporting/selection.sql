-- Pick rules in turns: the highest by each measure, then every item's strongest, its second and so on, then the rest.
{% macro highest(measure) %}{{ measure | name }} desc nulls last, size asc, confidence desc nulls last, rule_key asc{% endmacro %}
with by_item as (
    select
{% if segmented %}
        segment,
{% endif %}
        rule_key,
        size,
        confidence,
        excess,
        unnest(list_concat(antecedent, consequent)) as item
    from {{ rules }}
),

turns as (
{% for measure in measures %}
    (
        select
            rule_key,
            0 as turn
        from {{ rules }}
        order by {{ highest(measure) }}
        limit {{ top }}
    )
    union all
{% endfor %}
    (
        select
            rule_key,
            row_number() over (partition by item{% if segmented %}, segment{% endif %} order by {{ highest("excess") }}) as turn
        from by_item
        qualify turn <= {{ per_item }}
    )
    union all
    (
        select
            rule_key,
            {{ per_item + 1 }} as turn
        from {{ rules }}
        order by {{ highest("excess") }}
        limit {{ limit }}
    )
),

first_turns as (
    select
        rule_key,
        min(turn) as turn
    from turns
    group by rule_key
),

candidates as (
    select
        rules.*,
        first_turns.turn
    from {{ rules }} as rules
    inner join first_turns on rules.rule_key = first_turns.rule_key
),

picked as (
    select * exclude (turn)
    from candidates
    order by turn asc, {{ highest("excess") }}
    limit {{ limit }}
)

select *
from picked
order by {{ highest("excess") }}
