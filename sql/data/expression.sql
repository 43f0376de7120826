-- A user's expression, to learn its type.
select {{ expression }} as expression_value
from {{ source }}
