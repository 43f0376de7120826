-- What the constraints ask of each item that they name.
select
    item,
    bit_or(roles) as roles,
    bool_or(is_barred) as is_barred
from {{ named }}
group by item
