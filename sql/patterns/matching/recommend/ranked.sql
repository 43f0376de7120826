-- Each basket's best offers of items that it does not hold.
with offered_items as (
    select distinct
        offers.item_number,
        codes.segment_id,
        codes.code,
        codes.bit
    from {{ offers }} as offers
    inner join {{ item_codes }} as codes on offers.item = codes.item
),

fresh as (
    select
        best.basket,
        best.segment_id,
        best.place,
        row_number() over (partition by best.basket, best.segment_id order by best.place) as rank
    from {{ best_offers }} as best
    inner join {{ baskets }} as baskets on best.basket = baskets.basket and best.segment_id = baskets.segment_id
    left join offered_items as items on best.item_number = items.item_number and best.segment_id = items.segment_id
    where (baskets.head & items.bit <> 0 or {{ dialect.holds("baskets.tail", "items.code") }}) is not true
)

select *
from fresh
where rank <= {{ limit }}
