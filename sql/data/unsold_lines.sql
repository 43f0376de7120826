-- How many lines have a quantity of zero or less.
select count(*) as line_count
from {{ source }}
where {{ column | name }} <= 0
