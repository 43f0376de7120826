-- Count the lines that have no value, and all the lines.
select
    count(*) - count(value) as missing,
    count(*) as lines
from {{ lines }}
where basket is not null and item is not null
