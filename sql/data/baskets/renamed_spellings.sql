-- The spellings, each with the item that it stands for. A word for "no value" stands for none.
with counted as (
    select * {{ dialect.all_but("item") }}
    from {{ spellings }}
)

select
    counted.*,
    names.item
from counted
left join {{ names }} as names on counted.spelling = names.spelling
