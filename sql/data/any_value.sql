-- One value of a column, if it has any.
select {{ column | name }}
from {{ source }}
where {{ column | name }} is not null
limit 1 -- noqa: AM09
