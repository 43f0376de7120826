-- The type of a user's expression.
describe
select {{ expression }} as expression_value
from {{ source }}
