-- What each spelling of an item brings to its basket: the item, and its parents.
select
    spelling,
    item_text as item
from {{ items }}
union all
select
    items.spelling,
    parents.parent as item
from {{ items }} as items
inner join {{ parents }} as parents
    on items.match_text = parents.match_text
