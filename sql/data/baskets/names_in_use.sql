-- The item that each spelling stands for.
select distinct
    spelling,
    item
from {{ spellings }}
