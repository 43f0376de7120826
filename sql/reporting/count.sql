-- Count the rules.
select count(*) as rule_count
from {{ rules }}
