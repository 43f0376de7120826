-- Count the rows that each rule decides, by class.
select
    first_rule,
    label,
    count(*) as row_count
from {{ examples }}
group by first_rule, label
