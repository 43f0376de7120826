-- The labels of the items that the basket holds or is offered.
select
    items.item,
    items.label
from {{ items }} as items
where
    items.item in (select offered.item from {{ offered }} as offered)
    {% if basket.numbers %}
    or items.item_number in ({{ basket.numbers | sort | commas }})
    {% endif %}
