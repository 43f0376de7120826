-- The result table `sequence_labels`.
select distinct
    codes.item,
    coalesce(cast(labels.label as string), cast(codes.item as string)) as label
from {{ items }} as items
inner join {{ codes }} as codes on items.item = codes.code
left join {{ labels }} as labels on codes.item = labels.item
