-- Count the rows that each rule decides, by their true class.
{% from 'learning/macros.sql' import has_no_class, rule_position %}
with decided as (
    select
        {{ rule_position(predicates) }} as rule_position,
        case when not ({{ has_no_class(target, family) }}) then cast(source.{{ target | name }} as varchar) end as class
    from {{ table }} as source
)

select
    rule_position,
    class,
    count(*) as row_count
from decided
group by rule_position, class
