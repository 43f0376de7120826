-- The items that the basket holds or is offered.
select
    items.item,
    items.label
from {{ items }} as items
{% if numbers %}
where items.item_number in ({{ numbers | sort | commas }})
union all
select
    items.item,
    items.label
from {{ items }} as items
{% endif %}
inner join {{ offered }} as offered on items.item = offered.item
