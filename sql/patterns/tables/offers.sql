-- The result table `offers`.
select
    {% if segmented %}
    segments.segment,
    {% endif %}
    items.item,
    cast(best.rank as int) as rank,
    offered.item as offer,
    best.worth / (items.weight + items.imagined_weight) as score,
    best.count,
    best.count / items.count as confidence,
    best.count * segments.baskets / (items.count * offered.count) as lift,
    best.count < {{ min_count }} as is_best_seller,
    items.label as item_label,
    offered.label as offer_label
from {{ best }} as best
inner join {{ items }} as items on best.anchor = items.code
inner join {{ items }} as offered on best.partner = offered.code
inner join {{ segments }} as segments on items.segment_id = segments.segment_id
order by items.code, best.rank
