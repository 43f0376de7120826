-- Each row is a sequence, and gets a number.
select
    *,
    {{ dialect.row_number() }} as sequence_number
from {{ source }}
