-- The items that go by a listed name.
select texts.item
from {{ texts }} as texts
inner join {{ pairs }} as pairs on texts.name = pairs.stored_value
