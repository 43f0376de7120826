-- The items that go by exactly these names.
select
    name as given,
    is_label as distance,
    item_number
from {{ names }}
where name in ({{ given | commas }})
