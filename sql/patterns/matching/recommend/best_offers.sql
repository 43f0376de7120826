-- The best offer of each item to each basket.
select
    matches.basket,
    cast(matches.itemset % {{ segments.rows + 1 }} as int) as segment_id,
    offers.item_number,
    min(offers.place) as place
from {{ matches }} as matches
inner join {{ offers }} as offers on {{ dialect.divide_whole("matches.itemset", segments.rows + 1) }} = offers.side
group by all
