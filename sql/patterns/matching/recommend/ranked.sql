-- Each basket's best offers of items that it does not hold.
-- An item that stands in many lists gets votes from any large basket, so there its votes count for less.
with fresh as (
    select
        candidates.basket,
        candidates.segment_id,
        candidates.place,
        row_number() over (
            partition by candidates.basket, candidates.segment_id
            order by candidates.votes / pow(candidates.all_votes, (1 - 1 / greatest(baskets.size, 1)) / 2) desc, candidates.place asc
        ) as rank
    from {{ candidates }} as candidates
    inner join {{ baskets }} as baskets on candidates.basket = baskets.basket and candidates.segment_id = baskets.segment_id
    left join {{ codes }} as codes on candidates.item_number = codes.item_number and candidates.segment_id = codes.segment_id
    where (baskets.head & codes.bit <> 0 or {{ dialect.holds("baskets.tail", "codes.code") }}) is not true
)

select *
from fresh
where rank <= {{ limit }}
