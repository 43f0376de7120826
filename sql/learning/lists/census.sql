-- Count the rows that each rule decides.
{% from 'learning/macros.sql' import rule_position %}
with decided as (
    select
        {{ rule_position(predicates) }} as rule_position
    from {{ table }} as source
)

select
    rule_position,
    count(*) as row_count
from decided
group by rule_position
