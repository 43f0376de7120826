-- What the constraints ask of each item that they name.
select
    named.item,
    bit_or(given.bit) as constraints_met,
    bool_or(given.bit = 0) as is_barred,
    {{ wanted_first }} as comes_first
from {{ named }} as named
inner join (values {{ bits | map("commas") | each("({})") }}) as given (name, bit) on named.name = given.name
group by named.item
