-- Each item's most frequent label. Of equally frequent ones, the first in order.
select
    items.{% if as_text %}item_text as {% endif %}item,
    first(descriptions.description order by descriptions.row_count desc, descriptions.description asc) as label
from {{ items }} as items
inner join {{ descriptions }} as descriptions
    on items.item_text = descriptions.item_text
where descriptions.column_name = {{ column }} and descriptions.description is not null
group by all
