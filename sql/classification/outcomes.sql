-- Count the rows that each rule decides, by their true class.
{% from 'classification/macros.sql' import rule_position %}
with decided as (
    select
        {{ rule_position(predicates) }} as rule_position,
        cast(source.{{ target | name }} as varchar) as class
    from {{ table }} as source
)

select
    rule_position,
    case when trim(class) <> '' then class end as class,
    count(*) as row_count
from decided
group by 1, 2
