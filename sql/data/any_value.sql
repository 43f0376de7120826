-- One value of a column, as text, if it has any.
select cast({{ column | name }} as string) as example
from {{ source }}
where {{ column | name }} is not null
limit 1
