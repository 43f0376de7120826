-- Count the rows that each rule decides, by class.
select
    first_rule,
    label,
    {%+ if weights.column %}sum(weight){% else %}count(*){% endif %} as row_count
from {{ examples }}
group by first_rule, label
