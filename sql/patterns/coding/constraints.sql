-- What the constraints ask of each item that they name.
select
    named.item,
    bit_or(given.roles) as roles,
    bool_or(given.roles = 0) as is_barred,
    {{ wanted_first }} as comes_first
from {{ named }} as named
inner join (values {{ roles | map("commas") | each("({})") }}) as given (name, roles) on named.name = given.name
group by named.item
